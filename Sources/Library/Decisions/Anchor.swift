import Basics
import Model

typealias AnchorID = TypedID<Anchor, Int>

/// The face at an anchor is not this person.
struct Rejection: Sendable {
  let anchor: AnchorID
  let person: PersonID
}

/// Ties a decision to a region in a picture, so that it finds its face again after a wipe, a move or a new model.
struct Anchor: Equatable, Sendable {
  enum Status: String, CaseIterable, Sendable {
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

    var hasPerson: Bool { [.inherited, .tagged, .confirmed].contains(self) }
    /// Whether the user decided about this very face.
    var isExplicit: Bool { self != .inherited && self != .tagged }
  }

  var id: AnchorID
  var region: FaceRegion
  var person: PersonID?
  var status: Status
  /// With one, the decision shows even where no face is found.
  var addition: Face.Addition?
}

extension Double {
  /// Rounded, so that it reads back the same from text.
  var toStoredPrecision: Double { (self * 100_000).rounded() / 100_000 }
}

struct FaceRegion: Equatable, Sendable {
  var content: ContentID
  /// In stored pixels, which stay put when an orientation tag changes.
  var box: Box
  var time: Double?

  init(content: ContentID, box: Box, time: Double?) {
    let numbers = [box.x, box.y, box.width, box.height].map(\.toStoredPrecision)
    self.content = content
    self.box = Box(x: numbers[0], y: numbers[1], width: numbers[2], height: numbers[3])
    self.time = time?.toStoredPrecision
  }

  /// Of someone who is somewhere in a photo. Its box is empty, so it matches no face.
  init(anywhereIn content: ContentID) {
    self.init(content: content, box: Box(x: 0, y: 0, width: 0, height: 0), time: nil)
  }

  /// Pairs regions with other regions of the same content, one to one.
  static func match(_ regions: [FaceRegion], to others: [FaceRegion]) -> [Int: Int] {
    match(regions, to: others.map { ($0.box, $0.time.map { $0 - 0.4...$0 + 0.4 }) })
  }

  /// Pairs regions with faces of the same content, one to one.
  static func match(_ regions: [FaceRegion], to faces: [(box: Box, span: ClosedRange<Double>?)]) -> [Int: Int] {
    bestPairs(regions.indices, faces.indices, minimum: 0.3) { region, face in
      guard let time = regions[region].time, let span = faces[face].span else {
        return regions[region].box.overlap(faces[face].box)
      }
      return (span.lowerBound - 0.1...span.upperBound + 0.1).contains(time)
        ? regions[region].box.overlap(faces[face].box) : 0
    }
  }
}
