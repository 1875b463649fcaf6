import Basics

/// What a scene model saw in a video, for any time in it.
struct Subjects {
  /// The longest time, in seconds, over which one moment of a shot blends into the next.
  private static let longestBlend = 3.0
  /// The share of its level, or of its merit as a key frame, that an empty scene keeps.
  private static let emptyShare = 0.5

  private let moments: [(time: Double, startsShot: Bool, subject: Lexicon.Subject)]
  private let greatestPresence: Double

  /// If `watcher` is nil, no subjects are known, and no score is changed.
  init(seenBy watcher: SceneWatcher?) {
    moments = (watcher?.moments ?? []).compactMap { moment in
      watcher?.lexicon.map { (moment.time, moment.startsShot, $0.subject(of: moment.vector)) }
    }
    greatestPresence = moments.map(\.subject.presence).max() ?? 0
  }

  /// Returns a factor that is 1 wherever the video's subjects are most present. So a video of only waves or fireworks
  /// loses nothing.
  func preference(at time: Double) -> Double {
    1 - (1 - Self.emptyShare) * (greatestPresence - blended(at: time, \.presence))
  }

  /// Returns how clearly an animal is in view, from 0 to 1.
  func animalPresence(at time: Double) -> Double { blended(at: time) { $0.animal == nil ? 0 : $0.presence } }

  /// Returns the kind of animal that is seen most often during a span, if the model is sure of one.
  func animal(during span: Range<Double>) -> String? {
    guard !moments.isEmpty else { return nil }
    let seen = moments[index(at: span.lowerBound)...index(at: span.upperBound)].compactMap(\.subject.animal)
    let kinds = seen.filter { $0 != Lexicon.anyAnimal }
    return kinds.max { kind in kinds.count { $0 == kind } }
  }

  private func blended(at time: Double, _ value: (Lexicon.Subject) -> Double) -> Double {
    guard case let index = index(at: time), let last = moments[safe: index] else { return 0 }
    guard let next = moments[safe: index + 1], !next.startsShot else { return value(last.subject) }
    let share = ramp(time, max(last.time, next.time - Self.longestBlend), next.time)
    return value(last.subject) * (1 - share) + value(next.subject) * share
  }

  /// Returns the index of the last moment up to this time, or of the first moment if there is none.
  private func index(at time: Double) -> Int {
    var candidates = moments.indices
    while candidates.count > 1 {
      let middle = candidates.lowerBound + candidates.count / 2
      candidates = moments[middle].time <= time ? middle..<candidates.upperBound : candidates.lowerBound..<middle
    }
    return candidates.lowerBound
  }
}
