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

  /// What a movement looks like in the upright picture.
  package struct Course: Hashable, Codable, Sendable {
    package enum Size: String, Codable, Sendable { case small, large }
    package enum Side: String, Codable, Sendable { case left, right, up, down }

    package var size: Size?
    /// The sides of the picture that the movement is near. There are none in the middle.
    package var place: [Side]
    package var direction: Side?

    package init(size: Size?, place: [Side]) {
      self.size = size
      self.place = place
    }

    fileprivate var location: String? {
      place.isEmpty
        ? nil : "at the " + place.map { [.up: "top", .down: "bottom"][$0] ?? $0.rawValue }.joined(separator: " ")
    }

    fileprivate var arrow: String? { direction.flatMap { [.left: "←", .right: "→", .up: "↑", .down: "↓"][$0] } }
  }

  package let kind: Kind
  /// The person whom the reason is about, if any.
  package let sighting: Sighting?
  /// That person's name. The engine never sees names, so this is filled in only when a highlight is shown.
  package var name: String?
  /// The kind of animal, such as “a dog”, if it is known.
  private var animal: String?
  package var course: Course?
  /// If earlier highlights of the video have the same reasons, the number of this one among them.
  package var occurrence: Int?

  package init(_ kind: Kind, about sighting: Sighting? = nil) {
    self.kind = kind
    self.sighting = sighting
  }

  package init(animal: String?) {
    self.init(.animal)
    self.animal = animal
  }

  package var words: String {
    description + (occurrence.map { " (\($0.ordinal) time)" } ?? "")
  }

  /// The reason in as few letters as will do, for a label on a timeline.
  package var label: String {
    guard kind == .movement else {
      return name ?? [.face: "face", .arrival: "arrival", .approach: "close"][kind] ?? description
    }
    let subject = name ?? course?.size.map { $0.rawValue + " move" } ?? "move"
    return [course?.arrow, subject].compactMap { $0 }.joined(separator: " ")
  }

  private var description: String {
    let who = name ?? "someone"
    return switch kind {
    case .movement:
      (sighting == nil ? ["something", course?.size?.rawValue, course?.location] : [who] as [String?])
        .compactMap { $0 }.joined(separator: " ") + " moves" + (course?.direction.map { " " + $0.rawValue } ?? "")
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
