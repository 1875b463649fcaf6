import Basics
import Metadata
import Model

/// The faces of one photo, with the names that other programs' tags give them.
package struct TaggedPhoto: Sendable {
  package let content: ContentID
  package let faces: [LocatedFace]
  /// The name that a tag gives each face, keyed by the face's index in `faces`.
  package private(set) var names: [Int: String] = [:]
  /// The tags whose box matches no face that was found.
  private(set) var missed: [(name: String, region: FaceRegion)] = []
  /// The people who are named without a box.
  package private(set) var present: [String] = []
  /// Whether these are all of the photo's tags. Only then may a name be removed because its tag is gone.
  let hasNoOtherTags: Bool

  /// Matches the tags with the faces. Where the sets disagree about a face or a name, the first set wins.
  package init(_ asset: Asset, faces: [LocatedFace], sets: [TagSet], hasNoOtherTags: Bool) {
    let isVideo = asset.kind == .video
    content = asset.content
    self.faces = faces
    self.hasNoOtherTags = hasNoOtherTags
    var known: Set<String> = []
    // A box in a video means nothing without a time, so a video's tags only say who is present.
    for set in isVideo ? [] : sets {
      let placed = set.placed(on: faces.map(\.region.box), orientation: asset.orientation)
      names.merge(placed.names.filter { !known.contains($0.value.folded) }) { first, _ in first }
      let earlier = missed.map(\.region)
      for (name, box) in placed.missed where !known.contains(name.folded) {
        let region = FaceRegion(content: content, box: box.intersection(.whole), time: nil)
        if FaceRegion.match([region], to: earlier).isEmpty { missed.append((name, region)) }
      }
      known.formUnion((names.values + missed.map(\.name)).map(\.folded))
    }
    let unboxed = sets.flatMap(\.tags).filter { isVideo || $0.box == nil }
    present = unboxed.map(\.name).filter { known.insert($0.folded).inserted }
  }
}
