import Basics
import Foundation

/// For each span of a video, the few signals that make people want to keep it, and the levels that follow from them.
struct Signals {
  typealias Kind = HighlightReason.Kind

  /// The share of the scale that each signal can reach on its own. The manual's methods give the reason for each.
  static let weights: [(kind: Kind, weight: Double)] = [
    (.laughter, 0.7), (.cheer, 0.7), (.movement, 0.65), (.approach, 0.5), (.face, 0.5), (.voices, 0.4),
    (.loudSound, 0.35), (.animal, 0.35), (.arrival, 0.25),
  ]

  /// The weight of a movement that is rare in its video. It is added to that of its size.
  private static let surpriseWeight = 0.8

  let timeline: Timeline
  let faces: FaceEvents
  let subjects: Subjects
  /// The strength of each signal in each span, from 0 to 1 and already weighted.
  private(set) var strengths: [Kind: [Double]] = [:]
  private(set) var levels: [Float] = []

  init(_ timeline: Timeline, samples: [Sample], hearings: [Hearing], faces: FaceEvents, subjects: Subjects) {
    self.subjects = subjects
    self.timeline = timeline
    self.faces = faces
    let picture = PictureSignals(samples, timeline: timeline)
    var raw = Self.soundSignals(hearings)
    raw[.movement] = picture.movement
    // A portrait on the wall is also large and turned to the camera, but only a person moves or speaks.
    let life = zip(picture.stirring, hearings.map(\.speaking)).map(max).smoothed()
    for kind in [Kind.face, .approach, .arrival] {
      raw[kind] = zip(faces.strengths(of: kind), life).map { $0 * (0.3 + 0.7 * ramp($1, 0, 0.6)) }
    }
    raw[.animal] = life.enumerated().map { span, life in
      subjects.animalPresence(at: timeline.middle(of: span)) * (0.3 + 0.7 * ramp(life, 0, 0.6))
    }
    for (kind, weight) in Self.weights { strengths[kind] = raw[kind]?.smoothed().map { $0 * weight } }

    strengths[.movement] = zip(strengths[.movement] ?? [], picture.surprise).map { bySize, surprise in
      1 - (1 - bySize) * (1 - surprise * Self.surpriseWeight)
    }
    levels = picture.watchability.enumerated().map { span, watchability in
      // Signals combine like probabilities. Any one of them can lift a span, and together they never exceed the scale.
      let dullness = Self.weights.reduce(1.0) { $0 * (1 - (strengths[$1.kind]?[span] ?? 0)) }
      let preference = subjects.preference(at: timeline.middle(of: span))
      return Float(9 * (0.04 + 0.96 * (1 - dullness)) * watchability * preference)
    }
  }

  private static func soundSignals(_ hearings: [Hearing]) -> [Kind: [Double]] {
    let background = hearings.map(\.level).percentile(0.3)
    let loudness = hearings.map { ramp($0.clearLevel - background, 6, 18) }

    return [
      .laughter: hearings.map(\.laughter),
      .cheer: zip(hearings, loudness).map { $0.cheering * $1 },
      // Talk that goes on throughout is the background. A voice that rises above it is an event.
      .voices: zip(hearings, loudness).map { $0.speaking * max(0.4, $1) * (1 - $0.laughter) },
      .loudSound: zip(hearings, loudness).map { $1 * (1 - max($0.cheering, $0.speaking, $0.laughter)) },
    ]
  }
}
