import Basics

/// Says what happens in each highlight of a video, in words that tell them apart.
struct ReasonFinder {
  /// The shares of the picture up to which a moving thing is small, and from which it is large.
  private static let smallShare = 0.015
  private static let largeShare = 0.08
  /// A movement has a direction if it covers this share of the picture's width or height.
  private static let leastTravel = 0.12

  private let signals: Signals
  private let samples: [Sample]
  private let usualStrengths: [HighlightReason.Kind: Double]

  init(_ signals: Signals, samples: [Sample]) {
    self.signals = signals
    self.samples = samples
    usualStrengths = signals.strengths.mapValues { $0.percentile(0.5) }
  }

  /// Returns the reasons for each of these ranges, which must be in order of time.
  func reasons(for ranges: [Range<Double>]) -> [[HighlightReason]] {
    var counts: [[String]: Int] = [:]
    var rest = samples[...]
    return ranges.map { range in
      rest = rest.drop { $0.time < range.lowerBound }
      var found = reasons(during: range, samples: rest.prefix { $0.time < range.upperBound })
      let words = found.map(\.words)
      counts[words, default: 0] += 1
      if let count = counts[words], count > 1 { found[0].occurrence = count }
      return found
    }
  }

  /// Returns the reason that stands out most from the rest of the video, and up to two more that are strong enough to
  /// count on their own.
  private func reasons(during range: Range<Double>, samples: ArraySlice<Sample>) -> [HighlightReason] {
    let spans = signals.timeline.span(at: range.lowerBound)...signals.timeline.span(at: range.upperBound - 0.01)
    let peaks = Signals.weights.map { kind, weight in
      (kind: kind, weight: weight, strength: signals.strengths[kind]?[spans].max() ?? 0)
    }.sorted { $0.strength > $1.strength }
    let telling = (peaks.prefix(1) + peaks.dropFirst().filter { $0.strength >= $0.weight * 0.5 }).sorted(on: {
      usualStrengths[$0.kind, default: 0] - $0.strength
    })
    return telling.prefix(3).map { peak in
      if peak.kind == .animal { return HighlightReason(animal: signals.subjects.animal(during: range)) }
      var reason = HighlightReason(peak.kind, about: signals.faces.actor(of: peak.kind, in: spans))
      if peak.kind == .movement { reason.course = Self.course(in: samples) }
      return reason
    }
  }

  /// Describes the unusual movement in these samples. Returns nil if there is too little of it to describe.
  private static func course(in samples: ArraySlice<Sample>) -> HighlightReason.Course? {
    let least = max(1, (samples.map(\.rarity.surprise).percentile(0.9) + 1) / 2)
    let stirred = samples.map(\.rarity).filter { $0.surprise > least }
    guard stirred.count >= 3 else { return nil }
    func middle(of rarities: some Collection<Rarity>) -> Point {
      Point(rarities.map(\.centre.x).percentile(0.5), rarities.map(\.centre.y).percentile(0.5))
    }
    let third = stirred.count / 3
    let travel = middle(of: stirred.suffix(third)) - middle(of: stirred.prefix(third))
    let share = stirred.map(\.freshShare).percentile(0.75)
    var course = HighlightReason.Course(
      size: share < smallShare ? .small : share >= largeShare ? .large : nil, place: place(of: middle(of: stirred)))
    if max(abs(travel.x), abs(travel.y)) >= leastTravel {
      course.direction = abs(travel.x) > abs(travel.y) ? (travel.x < 0 ? .left : .right) : (travel.y < 0 ? .up : .down)
    }
    return course
  }

  /// Returns the sides of the picture that a point is near: none, one, or two at a corner.
  private static func place(of point: Point) -> [HighlightReason.Course.Side] {
    let sides: [HighlightReason.Course.Side?] = [
      point.y < 0.38 ? .up : point.y > 0.62 ? .down : nil, point.x < 0.38 ? .left : point.x > 0.62 ? .right : nil,
    ]
    return sides.compactMap { $0 }
  }
}
