import Basics

/// The vectors of a few everyday phrases. Their mean, the commonplace, is subtracted from each description. Some of
/// them also tell what a frame of a video shows.
package struct Lexicon: Sendable {
  /// What one frame shows.
  struct Subject {
    /// How clearly the frame has a subject, from 0 for an empty scene to 1 for people or animals.
    let presence: Double
    /// The animal in the frame, such as “a dog”. It is nil for people and for an empty scene.
    let animal: String?
  }

  private static let people = ["a person", "people", "a child", "a face"]
  static let anyAnimal = "an animal"
  private static let animals = [
    "a dog", "a cat", "a bird", "a horse", "a cow", "a sheep", "a fish", "a rabbit", anyAnimal,
  ]
  private static let emptiness = ["the ground", "the floor", "a wall", "the sky", "an empty room", "a landscape"]
  private static let others = [
    "a building", "a street", "the sea", "a forest", "a garden", "food", "a vehicle", "sports", "a party", "a toy",
    "text", "furniture", "a plant", "a boat", "a town", "night", "art",
  ]
  package static let phrases = people + animals + emptiness + others

  /// The lowest scores at which an animal, and its kind, are reported. A blurred or half-seen animal scores lower, and
  /// is often mistaken for another kind.
  private static let leastForAnimal: Float = 0.15
  private static let leastForKind: Float = 0.185

  private let commonplace: [Float]
  private let probes: [String: SceneProbe]

  /// Returns nil unless there is a vector for each of `phrases`.
  package init?(_ vectors: [String: SceneVector]) {
    let known = Self.phrases.compactMap { vectors[$0] }
    guard known.count == Self.phrases.count else { return nil }
    let commonplace = known.mean
    self.commonplace = commonplace
    probes = vectors.mapValues { SceneProbe(description: $0, commonplace: commonplace) }
  }

  package func probe(for description: SceneVector) -> SceneProbe {
    SceneProbe(description: description, commonplace: commonplace)
  }

  func subject(of frame: SceneVector) -> Subject {
    func best(of phrases: [String]) -> (phrase: String, score: Float) {
      phrases.map { ($0, probes[$0]?.score(frame) ?? 0) }.max(on: \.1) ?? ("", 0)
    }
    let person = best(of: Self.people)
    let animal = best(of: Self.animals)
    // A person in a bare room still scores high for the room, so that score counts for only a third.
    let lead = max(person.score, animal.score) - max(best(of: Self.emptiness).score, 0) / 3
    let showsAnimal = animal.score >= max(Self.leastForAnimal, person.score)
    let name = animal.score >= Self.leastForKind ? animal.phrase : Self.anyAnimal
    return Subject(presence: ramp(Double(lead), 0.02, 0.11), animal: showsAnimal ? name : nil)
  }
}
