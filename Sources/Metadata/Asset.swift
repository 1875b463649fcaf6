import Basics
import Model
import Platform

/// The hash of a file's picture data, which decisions are anchored to.
package typealias ContentID = TypedID<FileMetadata, String>
/// What an item's results are stored under. Unlike an `ItemID`, it outlasts the catalog.
package typealias AssetID = TypedID<Asset, String>

extension ContentID {
  /// The hash alone, which files share that differ only in a later page or frame, or in a part that was not sampled.
  package var base: ContentID { ContentID(String(rawValue.prefix { $0 != "_" })) }

  /// The ID of a file with this hash and this rest, where the hash alone stands for the file with `firstRest`.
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

  /// The same pixels turned another way are analyzed anew.
  package var id: AssetID { AssetID("\(content)-\(orientation.rawValue)") }
}
