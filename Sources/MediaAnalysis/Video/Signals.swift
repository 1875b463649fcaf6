import Basics
import Foundation

/// The few things that make a moment interesting, for each span, and the levels that follow from them.
struct Signals {
  enum Kind: CaseIterable {
    case motion, loud, suddenSound, arrival, peopleMoving, novelty

    var reason: HighlightReason {
      switch self {
      case .motion: .motion
      case .loud: .loud
      case .suddenSound: .suddenSound
      case .arrival: .arrival
      case .peopleMoving: .peopleMoving
      case .novelty: .novelty
      }
    }

    /// The share of the scale that this signal reaches on its own.
    var weight: Double {
      switch self {
      case .motion: 0.75
      case .loud: 0.55
      case .suddenSound: 0.5
      case .arrival: 0.4
      case .peopleMoving: 0.2
      case .novelty: 0.2
      }
    }
  }

  let timeline: Timeline
  /// From 0 to 1, already weighted.
  private(set) var strengths: [Kind: [Double]] = [:]
  private(set) var levels: [Float] = []

  init(_ timeline: Timeline, samples: [Sample], loudness: Loudness, stays: [FaceGroupAnalyzer.Appearance]) {
    self.timeline = timeline
    let cuts = samples.indices.map(samples.isCut)
    func spans(holding: Bool = true, _ value: (Int) -> Double?) -> [Double] {
      var values = [[Double]](repeating: [], count: timeline.count)
      for index in samples.indices {
        if let value = value(index) { values[timeline.span(at: samples[index].time)].append(value) }
      }
      var last = 0.0
      return values.map { inside in
        if !inside.isEmpty || !holding { last = inside.mean }
        return last
      }
    }
    let sound = loudness.measure(timeline)
    // What shake leaves unexplained looks like motion, so the shakier the camera, the more motion it takes.
    let motion = spans(holding: false) { cuts[$0] ? nil : max(0, samples[$0].motion - 0.6 * samples[$0].shake) }
    var arrivals = [Double](repeating: 0, count: timeline.count)
    let cutTimes = samples.indices.filter { cuts[$0] }.map { samples[$0].time }
    for stay in stays
    where stay.start > 1 && stay.end - stay.start >= 1 && !cutTimes.contains(where: { abs($0 - stay.start) < 1 }) {
      for span in timeline.span(at: stay.start)...timeline.span(at: stay.start + 1.5) { arrivals[span] = 1 }
    }
    let raw: [Kind: [Double]] = [
      .motion: motion.map { log1p($0 / 0.004) / log1p(0.15 / 0.004) },
      .loud: sound.map { ramp($0.excess, 5, 20) },
      .suddenSound: sound.indices.map { ramp(sound[max(0, $0 - 2)...$0].map(\.onset).max() ?? 0, 6, 18) },
      .arrival: arrivals,
      .peopleMoving: spans { samples[$0].faces.map { ramp($0.speed, 0.4, 2) } },
      .novelty: spans { ramp(samples[$0].novelty, 0.02, 0.15) },
    ]
    for kind in Kind.allCases { strengths[kind] = Self.smoothed(raw[kind] ?? []).map { min($0, 1) * kind.weight } }

    let quality = Self.smoothed(spans { samples[$0].quality })
    let steadiness = Self.smoothed(spans { cuts[$0] ? nil : 1 - 0.5 * ramp(samples[$0].shake, 0.03, 0.12) })
    // A large face that stays put is someone talking to the camera.
    let talkingHead = Self.smoothed(
      spans { samples[$0].faces.map { ramp($0.area, 0.004, 0.03) * (1 - ramp($0.speed, 0.4, 2)) } })
    levels = (0..<timeline.count).map { span in
      // Signals add up like chances: any one can lift a moment, and together they never pass the top.
      let dullness = Kind.allCases.reduce(1.0) { rest, kind in
        rest
          * (1 - (strengths[kind]?[span] ?? 0)
            * ([.motion, .novelty].contains(kind) ? 1 - 0.6 * talkingHead[span] : 1))
      }
      let interest = 0.06 * (1 - talkingHead[span]) + 0.94 * (1 - dullness)
      return Float(9 * interest * (0.1 + 0.9 * quality[span]) * steadiness[span])
    }
  }

  /// Over about two seconds, evenly to both sides, so that an event stays at its time.
  private static func smoothed(_ values: [Double]) -> [Double] {
    values.indices.map { index in
      let near = max(0, index - 2)...min(values.count - 1, index + 2)
      let weights = near.map { 3 - Double(abs($0 - index)) }
      return zip(values[near], weights).map(*).reduce(0, +) / weights.reduce(0, +)
    }
  }
}
