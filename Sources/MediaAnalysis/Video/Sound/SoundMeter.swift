import Basics
import Foundation
import Media

/// What was heard in one span of the timeline.
struct Hearing: Sendable {
  /// Anything below this level, in decibels, counts as silence. A rustle in a silent clip is therefore not loud.
  static let silence = -55.0

  /// The level of all sound, in decibels. It must have lasted for a sixth of a second, so a knock does not count.
  var level = silence
  /// The level when wind and handling noise are counted as silence.
  var clearLevel = silence
  /// Speaking, cheering and laughter each run from 0 to 1.
  var speaking = 0.0
  var cheering = 0.0
  var laughter = 0.0
}

/// Listens to a video's sound as it is decoded, and keeps a few numbers for each span.
struct SoundMeter {
  /// The step from one window to the next in samples, which is 25 ms.
  private static let hop = VideoFeed.soundRate / 40
  private static let hopsInSpan = 20
  /// The periods of a laugh, in hops. A laugh has four to six pulses of voice a second, which are more even than the
  /// syllables of speech.
  private static let laughPeriods = 6...11
  private static let laughLength = 44
  /// Sound after this time is ignored, so that a damaged timestamp cannot ask for endless spans.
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

  /// Returns what was heard in each span.
  func hearings(on timeline: Timeline) -> [Hearing] { (0..<timeline.count).map { hearings[safe: $0] ?? Hearing() } }

  private mutating func conclude(_ span: Int) {
    let timbres = recent.suffix(Self.hopsInSpan)
    func share(where matches: (Timbre) -> Bool) -> Double {
      Double(timbres.count { $0.level > Hearing.silence && matches($0) }) / Double(timbres.count)
    }
    if span >= hearings.count { hearings += repeatElement(Hearing(), count: span + 1 - hearings.count) }
    // A cheer is many voices or hands at once, so no single pitch stands out of it.
    let crowd = 1 - ramp(share { $0.isVoiced || $0.isNote }, 0.5, 0.8)
    // A cheer also holds its level, which clatter does not.
    let levels = timbres.map { max($0.level, Hearing.silence) }
    let evenness = 1 - ramp(levels.percentile(0.8) - levels.percentile(0.2), 6, 10)
    hearings[span] = Hearing(
      level: levels.percentile(0.7),
      clearLevel: timbres.map { $0.isRumble ? Hearing.silence : max($0.level, Hearing.silence) }.percentile(0.7),
      speaking: ramp(share(where: \.isVoiced), 0.15, 0.4),
      cheering: ramp(share { $0.cheerShare > 0.62 }, 0.5, 0.8) * crowd * evenness)
    // A laugh is measured over a second, so it filled the previous span as well.
    let laughter = laughter()
    for index in max(0, span - 1)...span { hearings[index].laughter = max(hearings[index].laughter, laughter) }
  }

  /// Returns how much the last second sounds like laughter, from 0 to 1.
  private func laughter() -> Double {
    guard recent.count == Self.laughLength else { return 0 }
    let levels = recent.map { max($0.level, Hearing.silence) }
    let loud = recent.filter { $0.level > max(levels.percentile(0.6), Hearing.silence + 10) }
    // A laugh has an open vowel and a raised voice, which puts its power at higher frequencies than that of speech.
    let isRaised = loud.map(\.lead).percentile(0.5) > 10 && loud.map(\.cheerShare).percentile(0.5) > 0.35
    guard isRaised && loud.count(where: \.isVoiced) * 5 > loud.count else { return 0 }
    // Subtracting the trend leaves the pulses, even in a laugh that dies away.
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
