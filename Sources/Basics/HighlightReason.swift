/// Something that happened in a highlight.
package struct HighlightReason: Hashable, Codable, Sendable {
  /// The raw values are stored, and are what scripts read.
  package enum Kind: String, CaseIterable, Codable, Sendable {
    case movement, arrival, approach, face, voices, laughter, cheer, animal
    case loudSound = "loud-sound"
    case kept, marked
  }

  /// The moment and the box of a stay's best frame, which is how its face is found again once it has a name.
  package struct Sighting: Hashable, Codable, Sendable {
    package let time: Double
    package let box: Box

    package init(time: Double, box: Box) {
      self.time = time
      self.box = box
    }
  }

  package let kind: Kind
  /// Of the person whom it is about.
  package let sighting: Sighting?
  /// Names are the user's, and are filled in only when a highlight is shown.
  package var name: String?
  /// As in “a dog”, where the kind of an animal is known.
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
