import Basics

/// Ties a decision to a place in a picture, so that it finds its face again after a wipe, a move or a new model.
struct Anchor: Equatable, Sendable {
  enum Status: String, Codable, Sendable {
    /// It was in the group when the group was named or corrected, and nobody has checked it.
    case inherited
    /// Another program's tag names it.
    case tagged
    /// The user picked it, moved it, or answered for it.
    case confirmed
    /// It has no person. The anchor only holds whom it is not.
    case rejected
    case notAFace = "not-a-face"
    /// Its person was forgotten: it is erased whenever it is found.
    case forgotten
  }

  var id: Int
  var place: Place
  var person: String?
  var status: Status
}

struct Place: Equatable, Sendable {
  var content: String
  /// In stored pixels, which stay put when an orientation tag changes.
  var box: Box
  var time: Double?

  /// Rounded, so that it reads back the same from text.
  init(content: String, box: Box, time: Double?) {
    func rounded(_ value: Double) -> Double { (value * 100_000).rounded() / 100_000 }
    self.content = content
    self.box = Box(x: rounded(box.x), y: rounded(box.y), width: rounded(box.width), height: rounded(box.height))
    self.time = time.map(rounded)
  }

  /// Pairs places with faces of the same content, one to one.
  static func match(_ places: [Place], to faces: [(box: Box, span: ClosedRange<Double>?)]) -> [Int: Int] {
    bestPairs(places.indices, faces.indices, minimum: 0.3) { place, face in
      guard let time = places[place].time, let span = faces[face].span else {
        return places[place].box.overlap(faces[face].box)
      }
      return (span.lowerBound - 0.1...span.upperBound + 0.1).contains(time)
        ? places[place].box.overlap(faces[face].box) : 0
    }
  }
}
