import Basics
import Database
import Decisions
import Metadata
import Model
import Platform

/// The rows of `face` that the user added. They count and show like any face, but no analysis finds them.
struct AddedFaceIndex {
  private let connection: Connection

  init(_ connection: Connection) { self.connection = connection }

  func removeAll(from items: [ItemID]) throws {
    try connection.run(
      "DELETE FROM face INDEXED BY face_added_to_item WHERE item IN \(list: items) AND added IS NOT NULL")
  }

  /// Adds the faces that an asset's anchors call for.
  /// - Parameter matched: The anchors that lie on faces that the analysis found. These are already shown.
  func show(_ anchors: [Anchor], besides matched: [Anchor], in asset: Asset) throws {
    let added = anchors.filter { anchor in
      anchor.addition != nil && anchor.person != nil && !matched.contains { $0.id == anchor.id }
    }
    let drawn = added.filter { $0.addition == .drawn }
    for anchor in drawn { try insert(anchor, box: asset.orientation.apply(to: anchor.region.box), in: asset) }
    // A presence is left out if the person already has a face in the picture.
    var seen = Set((matched + drawn).map(\.person))
    for anchor in added where anchor.addition == .present && seen.insert(anchor.person).inserted {
      try insert(anchor, box: .whole, in: asset)
    }
  }

  private func insert(_ anchor: Anchor, box: Box, in asset: Asset) throws {
    let id = "f" + ShortID.derived(from: "added \(anchor.id) \(asset.id)", length: 12)
    let present = anchor.addition == .present ? anchor.person : nil
    let hasFace: SQL =
      "EXISTS (SELECT 1 FROM face WHERE item = \(asset.item) AND +person = \(present) AND added IS NULL)"
    try connection.run(
      """
      INSERT INTO face (id, item, x, y, width, height, quality, taken, anchor, status, anchored_to, added, present)
      SELECT \(id), id, \(box), 0, taken, \(anchor.id), \(anchor.status),
        iif(\(sql: hasFace), NULL, \(anchor.person)), \(anchor.addition), \(present)
      FROM item WHERE id = \(asset.item)
      """)
  }
}
