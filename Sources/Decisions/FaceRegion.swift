import Basics
import Metadata
import Model

extension Double {
  /// This number, rounded so that it reads back the same from text.
  package var toStoredPrecision: Double { (self * 100_000).rounded() / 100_000 }
}

/// Where a face is: the content, a box in its picture and, for a video, a time.
package struct FaceRegion: Equatable, Sendable {
  /// The overlap that two boxes need in order to be the same face.
  private static let leastOverlap = 0.3
  /// In a video, a region is treated as a stay of this many seconds on each side of its time.
  private static let slackBetweenRegions = 0.4
  /// In a video, a region's time may lie this many seconds outside a stay.
  private static let slackAroundStay = 0.1

  package var content: ContentID
  /// The face's box in the stored pixels, which do not move when an orientation tag changes.
  package var box: Box
  package var time: Double?

  package init(content: ContentID, box: Box, time: Double?) {
    let numbers = [box.x, box.y, box.width, box.height].map(\.toStoredPrecision)
    self.content = content
    self.box = Box(x: numbers[0], y: numbers[1], width: numbers[2], height: numbers[3])
    self.time = time?.toStoredPrecision
  }

  /// Makes the region of someone who is only known to be somewhere in a photo. Its box is empty, so it matches no face.
  init(anywhereIn content: ContentID) {
    self.init(content: content, box: Box(x: 0, y: 0, width: 0, height: 0), time: nil)
  }

  /// Matches regions one to one with other regions of the same content. Returns a map from index to index.
  package static func match(_ regions: [FaceRegion], to others: [FaceRegion]) -> [Int: Int] {
    match(regions, to: others.map { ($0.box, $0.time.map { $0 - slackBetweenRegions...$0 + slackBetweenRegions }) })
  }

  /// Matches regions one to one with faces of the same content. Returns a map from a region's index to its face's.
  package static func match(_ regions: [FaceRegion], to faces: [(box: Box, span: ClosedRange<Double>?)]) -> [Int: Int] {
    bestPairs(regions.indices, faces.indices, minimum: leastOverlap) { region, face in
      guard let time = regions[region].time, let span = faces[face].span else {
        return regions[region].box.overlap(faces[face].box)
      }
      return (span.lowerBound - slackAroundStay...span.upperBound + slackAroundStay).contains(time)
        ? regions[region].box.overlap(faces[face].box) : 0
    }
  }
}

/// A face with what it takes to anchor a decision to it.
package struct LocatedFace: Sendable {
  package let id: FaceID
  package let item: ItemID
  package let region: FaceRegion
  package let span: ClosedRange<Double>?
  package let person: PersonID?
  package let anchor: AnchorID?
  package let status: Anchor.Status?
  package let anchoredTo: PersonID?
  /// The date of the face's item, if reliable evidence gives its day.
  package let recorded: LocalTime?
  package let addition: Face.Addition?
  /// Whether the library also has the face's picture in another orientation.
  package var hasTwin = true

  package init(
    id: FaceID, item: ItemID, region: FaceRegion, span: ClosedRange<Double>?, person: PersonID?, anchor: AnchorID?,
    status: Anchor.Status?, anchoredTo: PersonID?, recorded: LocalTime?, addition: Face.Addition?
  ) {
    self.id = id
    self.item = item
    self.region = region
    self.span = span
    self.person = person
    self.anchor = anchor
    self.status = status
    self.anchoredTo = anchoredTo
    self.recorded = recorded
    self.addition = addition
  }

  package func isFromBefore(_ birth: BirthDate?) -> Bool {
    guard let recorded, let birth else { return false }
    return recorded < birth.start
  }
}
