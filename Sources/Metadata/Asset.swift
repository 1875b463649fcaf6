import Basics
import Model
import Platform

/// The hash of a file's picture data, which decisions are anchored to.
package typealias ContentID = TypedID<FileMetadata, String>
/// The key under which an item's results are stored. Unlike an `ItemID`, it survives a rebuild of the catalog.
package typealias AssetID = TypedID<Asset, String>

extension ContentID {
  /// The hash without a variant's suffix. Files share it if they differ only in a later page or frame, or in a part
  /// that was not sampled.
  package var base: ContentID { ContentID(String(rawValue.prefix { $0 != "_" })) }

  /// Returns the content ID of a file that has this hash and the given `FileMetadata.rest`. The file with `firstRest`
  /// keeps the plain hash, and any other gets a suffix.
  package func variant(rest: String, firstRest: String) -> ContentID {
    rest == firstRest ? base : ContentID("\(base)_\(ShortID.derived(from: rest, length: 12))")
  }
}

/// An item as the analyses and the decisions know it.
package struct Asset: Sendable {
  package let item: ItemID
  package let content: ContentID
  package let kind: Item.Kind
  package let orientation: Orientation

  package init(item: ItemID, content: ContentID, kind: Item.Kind, orientation: Orientation) {
    self.item = item
    self.content = content
    self.kind = kind
    self.orientation = orientation
  }

  /// The ID includes the orientation, so the same pixels are analyzed again when they are rotated.
  package var id: AssetID { AssetID("\(content)-\(orientation.rawValue)") }
}
