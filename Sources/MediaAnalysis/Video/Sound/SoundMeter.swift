import Basics
import Foundation
import Media

/// What was heard in one span of the timeline.
struct Hearing: Sendable {
  /// In decibels. Anything quieter is as good as silence, so a rustle in a silent clip is not loud.
  static let silence = -55.0

  /// Of all that was heard, in decibels. It lasted for a sixth of a second, which a knock does not.
  var level = silence
  /// The same, with wind and handling counted as silence.
  var clearLevel = silence
  /// Each of these runs from 0 to 1.
  var speaking = 0.0
  var cheering = 0.0
  var laughter = 0.0
}

/// Listens to a video's sound as it is decoded, and keeps a few numbers for each span.
struct SoundMeter {
  /// In samples: 25 ms.
  private static let hop = VideoFeed.soundRate / 40
  private static let hopsInSpan = 20
  /// In hops. A laugh is pulses of voice, four to six a second, and more even than the syllables of speech.
  private static let laughPeriods = 6...11
  private static let laughLength = 44
  /// A damaged timestamp must not ask for endless spans.
  private static let latestTime = 360_000.0

  private var meter: TimbreMeter?
  private var waiting: ArraySlice<Float> = []
  private var waitingSince = 0.0
  private var recent: [Timbre] = []
  private var hearings: [Hearing] = []

  mutating func add(_ sound: Sound) throws {
    guard (-1..<Self.latestTime).contains(sound.time) else { return }
    var meter = try meter ?? TimbreMeter()
    defer { self.meter = meter }
    let rate = Double(VideoFeed.soundRate)
    if abs(waitingSince + Double(waiting.count) / rate - sound.time) > 0.1 {
      waiting = []
      waitingSince = sound.time
      recent = []
    }
    waiting = (Array(waiting) + sound.samples)[...]
    while waiting.count >= TimbreMeter.windowLength {
      recent.append(meter.timbre(of: waiting.prefix(TimbreMeter.windowLength)))
      if recent.count > Self.laughLength { recent.removeFirst() }
      let span = Int(waitingSince / Timeline.step)
      waiting = waiting.dropFirst(Self.hop)
      waitingSince += Double(Self.hop) / rate
      if Int(waitingSince / Timeline.step) > span && span >= 0 { conclude(span) }
    }
  }

  /// One for each span.
  func hearings(on timeline: Timeline) -> [Hearing] { (0..<timeline.count).map { hearings[safe: $0] ?? Hearing() } }

  private mutating func conclude(_ span: Int) {
    let timbres = recent.suffix(Self.hopsInSpan)
    func share(where matches: (Timbre) -> Bool) -> Double {
      Double(timbres.count { $0.level > Hearing.silence && matches($0) }) / Double(timbres.count)
    }
    if span >= hearings.count { hearings += repeatElement(Hearing(), count: span + 1 - hearings.count) }
    // A cheer is many voices or hands at once, so no single pitch stands out of it.
    let crowd = 1 - ramp(share { $0.isVoiced || $0.isNote }, 0.5, 0.8)
    // It also holds its level, as clatter does not.
    let levels = timbres.map { max($0.level, Hearing.silence) }
    let evenness = 1 - ramp(levels.percentile(0.8) - levels.percentile(0.2), 6, 10)
    hearings[span] = Hearing(
      level: levels.percentile(0.7),
      clearLevel: timbres.map { $0.isRumble ? Hearing.silence : max($0.level, Hearing.silence) }.percentile(0.7),
      speaking: ramp(share(where: \.isVoiced), 0.15, 0.4),
      cheering: ramp(share { $0.cheerShare > 0.62 }, 0.5, 0.8) * crowd * evenness)
    // The laugh filled the span before as well.
    let laughter = laughter()
    for index in max(0, span - 1)...span { hearings[index].laughter = max(hearings[index].laughter, laughter) }
  }

  /// From 0 to 1, for the last second.
  private func laughter() -> Double {
    guard recent.count == Self.laughLength else { return 0 }
    let levels = recent.map { max($0.level, Hearing.silence) }
    let loud = recent.filter { $0.level > max(levels.percentile(0.6), Hearing.silence + 10) }
    // Its vowel is open and its voice is raised, which puts its power higher than that of speech.
    let isRaised = loud.map(\.lead).percentile(0.5) > 10 && loud.map(\.cheerShare).percentile(0.5) > 0.35
    guard isRaised && loud.count(where: \.isVoiced) * 5 > loud.count else { return 0 }
    // Taking out the trend leaves the pulses of a laugh that dies away.
    let pulses = levels.indices.map { levels[$0] - levels[max(0, $0 - 4)...min($0 + 4, levels.count - 1)].mean }
    let power = pulses.map { $0 * $0 }.mean
    guard power > 9 else { return 0 }
    func repetition(after lag: Int) -> Double { zip(pulses, pulses.dropFirst(lag)).map(*).mean / power }
    let evenness = Self.laughPeriods.map { period in
      let second = (2 * period - 1...2 * period + 1).map(repetition).max() ?? 0
      return (repetition(after: period) + second) / 2
    }
    return ramp(evenness.max() ?? 0, 0.45, 0.65)
  }
}
