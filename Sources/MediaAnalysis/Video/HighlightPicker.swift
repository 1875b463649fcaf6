import Basics

/// Grows highlights around the peaks of the levels, the highest first.
struct HighlightPicker {
  private static let shortest = 2.0
  private static let longest = 10.0
  /// The seconds that a highlight starts before its event, and goes on after it. A brief event gets more, up to
  /// `usualShortest` in all.
  private static let margin = 0.5
  private static let usualShortest = 3.0
  /// A peak below this level is never a highlight, however dull the rest of the video is.
  private static let lowestPeak: Float = 2.5
  /// A peak must rise above the video's usual level by this share of what the highest one does.
  private static let leastShareOfBest: Float = 0.4
  /// Highlights are picked until they cover this share of the video.
  private static let coverage = 0.3

  private let signals: Signals
  private let samples: [Sample]
  private let pauses: Pauses
  /// The stretches without a cut. A cut lies somewhere between two samples, and that gap belongs to neither side.
  private var shots: [Range<Double>] = []

  init(_ signals: Signals, samples: [Sample], pauses: Pauses) {
    self.signals = signals
    self.samples = samples
    self.pauses = pauses
    var start = 0.0
    for index in samples.indices.dropFirst() where samples.isCut(at: index) {
      shots.append(start..<max(start, samples[index - 1].time))
      start = samples[index].time
    }
    shots.append(start..<max(start, signals.timeline.duration))
  }

  /// Returns the highlights, the best first.
  func highlights() -> [HighlightAnalysisRequest.Highlight] {
    let levels = signals.levels
    let timeline = signals.timeline
    let usual = Float(levels.map(Double.init).percentile(0.5))
    let lowest = max(Self.lowestPeak, usual + Self.leastShareOfBest * ((levels.max() ?? 0) - usual))
    var free = shots.filter { $0.upperBound - $0.lowerBound >= Self.shortest }
    var picked: [(range: Range<Double>, score: Float)] = []
    var covered = 0.0
    for peak in levels.indices.sorted(by: { levels[$0] > levels[$1] }) {
      guard levels[peak] >= lowest, covered < max(timeline.duration * Self.coverage, 2 * Self.longest) else { break }
      let middle = timeline.middle(of: peak)
      guard let index = free.firstIndex(where: { $0.contains(middle) }),
        levels[peak] >= levels[max(0, peak - 2)...].prefix(5).max() ?? 0
      else { continue }
      let room = free[index]
      let event = grow(from: peak, above: usual + (levels[peak] - usual) * 0.6 - 0.25, in: room)
      let range = spare(fit(timeline.range(event).seconds, in: room), in: room)
      picked.append((range, (Float(levels[event].map(Double.init).mean) + levels[peak]) / 2))
      covered += range.upperBound - range.lowerBound
      // Highlights stay a second apart, so that they show two separate events.
      let rest = [(room.lowerBound, range.lowerBound - 1), (range.upperBound + 1, room.upperBound)]
      free.replaceSubrange(index...index, with: rest.filter { $1 - $0 >= Self.shortest }.map { $0..<$1 })
    }
    let inOrder = picked.sorted(on: \.range.lowerBound)
    return zip(inOrder, ReasonFinder(signals, samples: samples).reasons(for: inOrder.map(\.range))).map {
      .init(timeRange: MediaTimeRange($0.range.lowerBound, $0.range.upperBound), score: $0.score, causes: $1)
    }.sorted { $0.score > $1.score }
  }

  /// Returns the spans of the event that peaks here.
  private func grow(from peak: Int, above floor: Float, in room: Range<Double>) -> Range<Int> {
    func level(_ span: Int) -> Float {
      room.contains(signals.timeline.middle(of: span)) ? signals.levels[safe: span] ?? 0 : 0
    }
    var spans = peak..<peak + 1
    while Double(spans.count + 1) * Timeline.step <= Self.longest - 2 * Self.margin {
      let before = level(spans.lowerBound - 1)
      let after = level(spans.upperBound)
      guard max(before, after) >= floor else { break }
      spans = before >= after ? spans.lowerBound - 1..<spans.upperBound : spans.lowerBound..<spans.upperBound + 1
    }
    return spans
  }

  /// Gives an event its run-up and its outcome, as far as `room` allows. The ends fall on sixteenths of a second, which
  /// a `Double` holds exactly.
  private func fit(_ event: Range<Double>, in room: Range<Double>) -> Range<Double> {
    func down(_ time: Double) -> Double { (time * 16).rounded(.down) / 16 }
    let wanted = (event.lowerBound - Self.margin..<event.upperBound + Self.margin).clamped(to: room)
    let padded = (wanted.upperBound - wanted.lowerBound).clamped(to: Self.usualShortest...Self.longest)
    let length = max(Self.shortest, down(min(padded, room.upperBound - room.lowerBound)))
    let start = min(
      max((wanted.lowerBound + wanted.upperBound - length) / 2, room.lowerBound), room.upperBound - length)
    let exact =
      down(start) >= room.lowerBound || down(start) + 1 / 16 + length > room.upperBound
      ? down(start) : down(start) + 1 / 16
    return exact..<exact + length
  }

  /// Moves the ends out of any word or laugh.
  private func spare(_ range: Range<Double>, in room: Range<Double>) -> Range<Double> {
    let earliest = min(max(room.lowerBound, range.upperBound - Self.longest), range.lowerBound)
    let start = pauses.cut(near: range.lowerBound, within: earliest...range.upperBound - Self.shortest, isStart: true)
    let latest = max(min(room.upperBound, start + Self.longest), start + Self.shortest)
    return
      start..<pauses.cut(near: min(range.upperBound, latest), within: start + Self.shortest...latest, isStart: false)
  }
}
