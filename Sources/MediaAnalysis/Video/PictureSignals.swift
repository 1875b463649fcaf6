import Foundation

/// What the measured frames say about each span of the timeline. Each value runs from 0 to 1.
struct PictureSignals {
  /// The shares of the picture at which a moving subject starts to count, and at which it counts fully.
  private static let leastSubject = 0.003
  private static let fullSubject = 0.1

  /// A movement starts to count once it is this many times as surprising as the video's usual frame.
  private static let leastSurprise = 1.15

  /// How much of the picture moves, other than what does so throughout.
  let movement: [Double]
  /// How unusual the movement is for its place and for this video, whatever its size.
  let surprise: [Double]
  /// Whether anything moves at all.
  let stirring: [Double]
  /// How watchable the picture is. It is 1 for a steady, sharp and decently lit one.
  let watchability: [Double]

  init(_ samples: [Sample], timeline: Timeline) {
    var groups = [[Sample]](repeating: [], count: timeline.count)
    for (index, var sample) in samples.enumerated() {
      if samples.isCut(at: index) { sample.motion = nil }
      groups[timeline.span(at: sample.time)].append(sample)
    }
    // This takes the lower median, so that a single frame, such as one with a flash, has no effect.
    func usual(_ value: (Motion, Rarity) -> Double) -> [Double] {
      groups.map { group in
        group.compactMap { sample in sample.motion.map { value($0, sample.rarity) } }.percentile(0.5)
      }
    }
    movement = usual { $0.trust * $1.freshShare }.map {
      ramp(log(max($0, 1e-6)), log(Self.leastSubject), log(Self.fullSubject))
    }
    let surprises = Self.surprises(in: samples, timeline: timeline).smoothed()
    // Where a subject is lively all along, something is always a little surprising, and only more than that counts.
    let usualSurprise = max(1, surprises.percentile(0.5))
    surprise = surprises.map { 1 - min(1, Self.leastSurprise * usualSurprise / max($0, 1e-6)) }
    stirring = usual { motion, _ in motion.subject }.map { ramp($0, Self.leastSubject / 2, Self.leastSubject * 3) }

    // Where frames are far apart, each stays in view until the next.
    for span in groups.indices.dropFirst() where groups[span].isEmpty { groups[span] = groups[span - 1].suffix(1) }
    let sharpness = groups.map { $0.map(\.sharpness).mean }
    watchability = groups.enumerated().map { span, group in
      // How sharp a picture can be depends on what it shows, so blur is judged against the seconds around it.
      let around = sharpness[max(0, span - 10)...min(span + 10, groups.count - 1)].percentile(0.5)
      let crispness = 1 - 0.5 * ramp(1 - sharpness[span] / max(around, 1), 0.2, 0.6)
      let steadiness = 1 - 0.4 * group.compactMap(\.motion).map(\.unsteadiness).mean
      return (0.1 + 0.9 * group.map(\.quality).mean) * crispness * steadiness
    }.smoothed()
  }

  /// Returns the mean surprise of each span. An event must last for three frames, which a flash or a cut does not.
  private static func surprises(in samples: [Sample], timeline: Timeline) -> [Double] {
    // A fast camera blurs the picture and shifts near things against far ones, and both look surprising.
    let values = samples.map { $0.rarity.surprise / (1 + pow(($0.motion?.cameraSpeed ?? 0) / 0.5, 2)) }
    var groups = [[Double]](repeating: [], count: timeline.count)
    for (index, sample) in samples.enumerated() {
      let around = (index - 2...index + 2).map { values[safe: $0] ?? 0 }
      groups[timeline.span(at: sample.time)].append(around.percentile(0.5))
    }
    return groups.map(\.mean)
  }
}

extension Motion {
  /// The share of `subject` that is really a subject. While the camera moves, motion at the edges is near ground and
  /// walls sliding by, and some of the motion in the middle is too. A fast camera also causes blur, which looks like a
  /// subject.
  var trust: Double {
    let parallax = min(atEdges, 3 * cameraSpeed)
    return max(0, 1 - 1.5 * parallax / max(subject, 1e-6)) / (1 + pow(cameraSpeed / 0.7, 2))
  }

  /// How unsteady the camera is, from 0 if it stands still or pans gently to 1 if it is shaken or swung.
  var unsteadiness: Double { isLost ? 1 : max(ramp(shake, 0.1, 0.7), ramp(cameraSpeed, 0.5, 1.5)) }
}

extension [Double] {
  /// Averages over about two seconds, evenly to both sides, so that an event stays at its time.
  func smoothed() -> [Double] {
    indices.map { index in
      let near = Swift.max(0, index - 2)...Swift.min(count - 1, index + 2)
      let weights = near.map { 3 - Double(abs($0 - index)) }
      return zip(self[near], weights).map(*).reduce(0, +) / weights.reduce(0, +)
    }
  }
}
