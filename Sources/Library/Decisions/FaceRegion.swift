import Basics
import Model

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

/// A face with what it takes to anchor a decision to it.
struct LocatedFace: Sendable {
  let id: FaceID
  let item: ItemID
  let region: FaceRegion
  let span: ClosedRange<Double>?
  let person: PersonID?
  let anchor: AnchorID?
  let status: Anchor.Status?
  let anchoredTo: PersonID?
  /// The date of its item, where evidence names its day.
  let recorded: LocalTime?
  let addition: Face.Addition?

  func isFromBefore(_ birth: BirthDate?) -> Bool {
    guard let recorded, let birth else { return false }
    return recorded < birth.start
  }
}
