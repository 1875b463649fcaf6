import Foundation

/// What the measured frames say about each span of the timeline. Each value runs from 0 to 1.
struct PictureSignals {
  /// The shares of the picture at which a moving subject starts to count, and at which it counts fully.
  private static let leastSubject = 0.003
  private static let fullSubject = 0.1

  let movement: [Double]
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
    func usual(_ share: (Motion) -> Double) -> [Double] {
      groups.map { $0.compactMap(\.motion).map(share).percentile(0.5) }
    }
    movement = usual(\.trustedSubject).map { ramp(log(max($0, 1e-6)), log(Self.leastSubject), log(Self.fullSubject)) }
    stirring = usual(\.subject).map { ramp($0, Self.leastSubject / 2, Self.leastSubject * 3) }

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
}

extension Motion {
  /// The share of `subject` that is really a subject. While the camera moves, motion at the edges is near ground and
  /// walls sliding by, and some of the motion in the middle is too. A fast camera also causes blur, which looks like a
  /// subject.
  var trustedSubject: Double {
    let parallax = min(atEdges, 3 * cameraSpeed)
    return max(0, subject - 1.5 * parallax) / (1 + pow(cameraSpeed / 0.7, 2))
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
