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
  /// Speaking, cheering and laughter are 1 where they are heard, and else 0.
  var speaking = 0.0
  var cheering = 0.0
  var laughter = 0.0
}

/// Listens to a video's sound as it is decoded, and keeps a few numbers for each span.
struct SoundMeter {
  /// The step from one window to the next, in seconds and in samples.
  static let hopLength = 0.025
  private static let hop = Int(Double(VideoFeed.soundRate) * hopLength)
  private static let hopsInSpan = 20
  /// A roar must last this many spans to be a cheer.
  private static let cheerSpans = 3
  /// Sound after this time is ignored, so that a damaged timestamp cannot ask for endless spans.
  private static let latestTime = 360_000.0

  private var meter: TimbreMeter?
  private var waiting: ArraySlice<Float> = []
  private var waitingSince = 0.0
  private var recent: [Timbre] = []
  private var hearings: [Hearing] = []
  private var syllables = SyllableFinder()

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
      let timbre = meter.timbre(of: waiting.prefix(TimbreMeter.windowLength))
      syllables.add(timbre, at: waitingSince + Double(TimbreMeter.windowLength / 2) / rate)
      recent.append(timbre)
      if recent.count > Self.hopsInSpan * Self.cheerSpans { recent.removeFirst() }
      let span = Int(waitingSince / Timeline.step)
      waiting = waiting.dropFirst(Self.hop)
      waitingSince += Self.hopLength
      if Int(waitingSince / Timeline.step) > span && span >= 0 { conclude(span) }
    }
  }

  /// Returns what was heard in each span, and where the sound can be cut.
  func finished(on timeline: Timeline) -> (hearings: [Hearing], pauses: Pauses) {
    var heard = (0..<timeline.count).map { hearings[safe: $0] ?? Hearing() }
    let pulses = syllables.finished()
    let utterances = Utterances(pulses)
    for (ranges, field) in [(utterances.laughs, \Hearing.laughter), (utterances.speech, \Hearing.speaking)] {
      for range in ranges where range.lowerBound < timeline.duration {
        for span in timeline.span(at: range.lowerBound)...timeline.span(at: range.upperBound) {
          heard[span][keyPath: field] = 1
        }
      }
    }
    return (heard, Pauses(between: pulses.filter(\.isVoiced).map(\.span) + utterances.laughs))
  }

  private mutating func conclude(_ span: Int) {
    let timbres = recent.suffix(Self.hopsInSpan)
    if span >= hearings.count { hearings += repeatElement(Hearing(), count: span + 1 - hearings.count) }
    hearings[span] = Hearing(
      level: timbres.map { max($0.level, Hearing.silence) }.percentile(0.7),
      clearLevel: timbres.map { $0.isRumble ? Hearing.silence : max($0.level, Hearing.silence) }.percentile(0.7))
    guard isCheer else { return }
    for index in max(0, span + 1 - Self.cheerSpans)...span { hearings[index].cheering = 1 }
  }

  /// Whether the recent sound is a crowd's cheer. Its power lies almost wholly where shouts do, unlike that of rain,
  /// waves or engines. It is many voices at once, so no single pitch stands out. And it holds its level, which clatter
  /// does not.
  private var isCheer: Bool {
    func share(where matches: (Timbre) -> Bool) -> Double {
      Double(recent.count { $0.level > Hearing.silence && matches($0) }) / Double(Self.hopsInSpan * Self.cheerSpans)
    }
    let levels = recent.map(\.level)
    return share { $0.cheerShare > 0.8 } > 0.75 && share { $0.isVoiced || $0.isNote } < 0.4
      && levels.percentile(0.8) - levels.percentile(0.2) < 8
  }
}
