import Basics
import Metadata
import Model

/// The faces of one photo, with the names that other programs' tags give them.
package struct TaggedPhoto: Sendable {
  package let content: ContentID
  package let faces: [LocatedFace]
  /// By index in `faces`.
  package private(set) var names: [Int: String] = [:]
  /// Tags where no face was found.
  private(set) var missed: [(name: String, region: FaceRegion)] = []
  /// Those who are named without a box.
  package private(set) var present: [String] = []
  /// Whether these are all its tags, so that a name that it no longer has can go.
  let hasNoOtherTags: Bool

  /// Where the sets disagree about a face or a name, the first wins.
  package init(_ asset: Asset, faces: [LocatedFace], sets: [TagSet], hasNoOtherTags: Bool) {
    let isVideo = asset.kind == .video
    content = asset.content
    self.faces = faces
    self.hasNoOtherTags = hasNoOtherTags
    var known: Set<String> = []
    // A box means nothing without a time.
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
