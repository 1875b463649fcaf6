import Basics
import Model

/// The people that one program named in one picture.
package struct TagSet: Codable, Equatable, Sendable {
  package struct Tag: Codable, Equatable, Sendable {
    /// What digiKam and exports from Apple Photos call a face that nobody has named.
    private static let placeholders: Set<String> = ["unknown", "_unknown_", "unconfirmed", "ignored"]

    package let name: String
    /// The face's box, or nil if the tag only says that the person is somewhere in the picture.
    package let box: Box?

    /// Returns nil if the name is missing, invalid or a placeholder. A box that lies outside the picture is dropped.
    init?(name: String?, box: Box?) {
      guard let name = name.flatMap({ try? PersonName.cleaned($0) }), !Self.placeholders.contains(name.lowercased())
      else { return nil }
      self.name = name
      self.box = box.flatMap { box in
        let isSound =
          [box.x, box.y, box.width, box.height].allSatisfy((-1...2).contains) && box.width > 0 && box.height > 0
        return isSound && box.intersection(.whole).area > 0 ? box : nil
      }
    }
  }

  package let tags: [Tag]

  package init(tags: [Tag]) {
    self.tags = tags
  }

  /// Matches the tags with faces. Returns the name for the index of each matched face, and the tags whose box matches
  /// no face.
  package func placed(on faces: [Box], orientation: Orientation) -> (
    names: [Int: String], missed: [(name: String, box: Box)]
  ) {
    let boxed = tags.filter { $0.box != nil }
    let match = RegionMatch(boxed.compactMap(\.box), faces: faces, orientation: orientation)
    return (
      Dictionary(uniqueKeysWithValues: match.faces.map { ($1, boxed[$0].name) }),
      boxed.indices.filter { match.faces[$0] == nil }.map { (boxed[$0].name, match.regions[$0]) }
    )
  }
}

/// Matches the regions that another program drew with the faces that Likeness found.
///
/// Regions should refer to the stored pixels, but many programs refer to the upright picture. Both readings are tried,
/// and the one that fits the faces better is used.
package struct RegionMatch {
  /// A region and a face must have more than this share of the smaller one's area in common.
  private static let leastSharedArea = 0.3
  private static let leastOverlap = 0.1
  /// The upright reading is used only if it fits better than the standard one by more than this factor.
  private static let marginForUpright = 1.2

  /// The regions, relative to the stored pixels.
  package let regions: [Box]
  /// Maps the index of a region to the index of its face.
  package let faces: [Int: Int]

  package init(_ given: [Box], faces: [Box], orientation: Orientation) {
    let readings = [given, given.map { orientation.inverse.apply(to: $0) }].map { boxes in
      // Hand-drawn boxes are often far larger than the face.
      func fit(_ region: Int, _ face: Int) -> Double {
        boxes[region].intersection(faces[face]).area > Self.leastSharedArea * min(faces[face].area, boxes[region].area)
          ? boxes[region].overlap(faces[face]) : 0
      }
      let pairs = bestPairs(boxes.indices, faces.indices, minimum: Self.leastOverlap, score: fit)
      return (boxes: boxes, pairs: pairs, fit: pairs.map(fit).reduce(0, +))
    }
    let best = readings[1].fit > readings[0].fit * Self.marginForUpright ? readings[1] : readings[0]
    regions = best.boxes
    self.faces = best.pairs
  }
}
