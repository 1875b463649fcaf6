import Basics

/// Grows highlights around the peaks of the levels, the highest first.
struct HighlightPicker {
  private static let shortest = 2.0
  private static let longest = 10.0
  /// A peak below this level is never a highlight, however dull the rest of the video is.
  private static let lowestPeak: Float = 2.5
  /// Highlights are picked until they cover this share of the video.
  private static let coverage = 0.3

  private let signals: Signals
  /// The stretches without a cut. A cut lies somewhere between two samples, and that gap belongs to neither side.
  private var shots: [Range<Double>] = []

  init(_ signals: Signals, samples: [Sample]) {
    self.signals = signals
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
    var free = shots.filter { $0.upperBound - $0.lowerBound >= Self.shortest }
    var picked: [HighlightAnalysisRequest.Highlight] = []
    var covered = 0.0
    for peak in levels.indices.sorted(by: { levels[$0] > levels[$1] }) {
      guard levels[peak] >= max(Self.lowestPeak, usual),
        covered < max(timeline.duration * Self.coverage, 2 * Self.longest)
      else { break }
      let middle = timeline.middle(of: peak)
      guard let index = free.firstIndex(where: { $0.contains(middle) }),
        levels[peak] >= levels[max(0, peak - 2)...].prefix(5).max() ?? 0
      else { continue }
      let room = free[index]
      let range = fit(
        grow(from: peak, above: max((levels[peak] + usual) / 2 - 0.5, levels[peak] * 0.55), in: room), in: room)
      let spans = timeline.span(at: range.lowerBound)...timeline.span(at: range.upperBound - 0.01)
      let score = (Float(levels[spans].map(Double.init).mean) + levels[peak]) / 2
      picked.append(
        .init(timeRange: MediaTimeRange(range.lowerBound, range.upperBound), score: score, causes: reasons(spans)))
      covered += range.upperBound - range.lowerBound
      // Highlights stay a second apart, so that they show two separate events.
      let rest = [(room.lowerBound, range.lowerBound - 1), (range.upperBound + 1, room.upperBound)]
      free.replaceSubrange(index...index, with: rest.filter { $1 - $0 >= Self.shortest }.map { $0..<$1 })
    }
    return picked.sorted { $0.score > $1.score }
  }

  private func grow(from peak: Int, above floor: Float, in room: Range<Double>) -> Range<Double> {
    func level(_ span: Int) -> Float {
      room.contains(signals.timeline.middle(of: span)) ? signals.levels[safe: span] ?? 0 : 0
    }
    var spans = peak..<peak + 1
    while Double(spans.count + 1) * Timeline.step <= Self.longest {
      let before = level(spans.lowerBound - 1)
      let after = level(spans.upperBound)
      guard max(before, after) >= floor else { break }
      spans = before >= after ? spans.lowerBound - 1..<spans.upperBound : spans.lowerBound..<spans.upperBound + 1
    }
    return signals.timeline.range(spans).seconds
  }

  /// Widens or narrows a range to an allowed length inside `room`. Its ends fall on sixteenths of a second, which a
  /// `Double` holds exactly.
  private func fit(_ range: Range<Double>, in room: Range<Double>) -> Range<Double> {
    func down(_ time: Double) -> Double { (time * 16).rounded(.down) / 16 }
    let wanted = range.clamped(to: room)
    let length = down(wanted.upperBound - wanted.lowerBound).clamped(to: Self.shortest...Self.longest)
    let start = min(
      max((wanted.lowerBound + wanted.upperBound - length) / 2, room.lowerBound), room.upperBound - length)
    let exact =
      down(start) >= room.lowerBound || down(start) + 1 / 16 + length > room.upperBound
      ? down(start) : down(start) + 1 / 16
    return exact..<exact + length
  }

  /// Returns the strongest reason, and up to two more that are strong enough to count on their own.
  private func reasons(_ spans: ClosedRange<Int>) -> [HighlightReason] {
    let peaks = Signals.weights.map { kind, weight in
      (kind: kind, weight: weight, strength: signals.strengths[kind]?[spans].max() ?? 0)
    }.sorted { $0.strength > $1.strength }
    let telling = peaks.prefix(1) + peaks.dropFirst().filter { $0.strength >= $0.weight * 0.5 }
    let seconds = signals.timeline.range(Range(spans)).seconds
    return telling.prefix(3).map {
      $0.kind == .animal
        ? HighlightReason(animal: signals.subjects.animal(during: seconds))
        : HighlightReason($0.kind, about: signals.faces.actor(of: $0.kind, in: spans))
    }
  }
}
