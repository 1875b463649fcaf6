import Basics
import Database
import Decisions
import Metadata
import Model

/// One of the files that hold a content.
package struct Holder: Sendable {
  package let content: ContentID
  package let path: BytePath
  package let isOffline: Bool
}

/// The catalog's copy of which files are discarded, and what follows from that for their pictures.
package struct DiscardIndex {
  /// A sort key that puts first the `copy` that best shows its picture's state: one that was discarded as the whole
  /// picture, or else one that is not discarded.
  static let rankOfCopy: SQL = """
    CASE copy.discarded WHEN \(constant: FileDiscard.State.discardedAsPicture) THEN 0
      WHEN \(constant: FileDiscard.State.spared) THEN 1 ELSE 2 END
    """

  private let connection: Connection

  init(_ connection: Connection) { self.connection = connection }

  /// Replaces a content's discards. Call it after the content's pick has been copied.
  package func set(_ discards: [FileDiscard], of content: ContentID) throws {
    try connection.run("DELETE FROM discard WHERE content = \(content)")
    for discard in discards where discard.state != .spared {
      try connection.run(
        "INSERT OR REPLACE INTO discard VALUES (\(content), \(discard.path.parent), \(discard.path.name), \(discard.state))"
      )
    }
    for item in try connection.values("SELECT id FROM item WHERE content = \(content)", as: ItemID.self) {
      try update(item)
    }
  }

  /// Recomputes which of an item's files are discarded, and whether the item is. Call it when it gains or loses a file.
  package func update(_ item: ItemID?) throws {
    let isAffected = try connection.exists(
      """
      SELECT 1 FROM item WHERE id = \(item) AND (discarded OR content IN (SELECT content FROM discard)
        OR (SELECT status FROM pick WHERE pick.content = item.content) = \(Pick.discarded)
        OR EXISTS (SELECT 1 FROM file WHERE file.item = item.id AND file.discarded))
      """)
    guard isAffected else { return }
    let asPicture = FileDiscard.State.discardedAsPicture.rawValue
    try connection.run(
      """
      UPDATE file SET discarded = coalesce(
        (SELECT \(asPicture) FROM item JOIN pick USING (content)
          WHERE item.id = file.item AND status = \(Pick.discarded)),
        (SELECT state FROM item CROSS JOIN directory CROSS JOIN discard WHERE item.id = file.item
          AND directory.id = file.directory
          AND (discard.content, discard.directory, discard.name) = (item.content, path, file.name)), 0)
      WHERE item = \(item)
      """)
    try connection.run(
      """
      UPDATE item SET discarded = (SELECT coalesce(min(file.discarded) > 0 OR max(file.discarded) = \(asPicture), 0)
        FROM file WHERE file.item = item.id)
      WHERE id = \(item)
      """)
  }

  /// Returns the files that hold each content, in order of path.
  package func holders(of contents: [ContentID]) throws -> [ContentID: [Holder]] {
    let holders = try connection.rows(
      """
      SELECT content, path, name, file.offline FROM item CROSS JOIN file ON file.item = item.id
      CROSS JOIN directory ON directory.id = file.directory WHERE content IN \(list: contents) ORDER BY path, name
      """
    ) { try Holder(content: $0["content"], path: $0.filePath(), isOffline: $0["offline"]) }
    return Dictionary(grouping: holders, by: \.content)
  }
}
