/// Something that happened in a highlight.
package struct HighlightReason: Hashable, Codable, Sendable {
  /// The raw values are stored and appear in JSON output, so they must not change.
  package enum Kind: String, CaseIterable, Codable, Sendable {
    case movement, arrival, approach, face, voices, laughter, cheer, animal
    case loudSound = "loud-sound"
    case kept, marked
  }

  /// The time and the box of the best frame of a person's stay. They identify the face later, when it has a name.
  package struct Sighting: Hashable, Codable, Sendable {
    package let time: Double
    package let box: Box

    package init(time: Double, box: Box) {
      self.time = time
      self.box = box
    }
  }

  package let kind: Kind
  /// The person whom the reason is about, if any.
  package let sighting: Sighting?
  /// That person's name. The engine never sees names, so this is filled in only when a highlight is shown.
  package var name: String?
  /// The kind of animal, such as “a dog”, if it is known.
  private var animal: String?

  package init(_ kind: Kind, about sighting: Sighting? = nil) {
    self.kind = kind
    self.sighting = sighting
  }

  package init(animal: String?) {
    self.init(.animal)
    self.animal = animal
  }

  package var words: String {
    let who = name ?? "someone"
    return switch kind {
    case .movement: sighting == nil ? "something moves" : "\(who) moves"
    case .arrival: "\(who) arrives"
    case .approach: "\(who) comes close"
    case .face: "\(who) faces the camera"
    case .voices: "voices"
    case .laughter: "laughter"
    case .cheer: "loud cheer"
    case .animal: "\(animal ?? "an animal") in view"
    case .loudSound: "loud sound"
    case .kept: "kept"
    case .marked: "marked by you"
    }
  }
}
