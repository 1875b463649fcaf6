import Basics
import Database
import Metadata
import Model

/// The queue of dates that the face analyzer has not been given yet, in the order in which they changed.
package struct UnsentDateIndex {
  package struct Entry: Sendable {
    let number: Int
    package let asset: Asset
    package let recorded: LocalTime?
  }

  private let connection: Connection

  init(_ connection: Connection) { self.connection = connection }

  /// Queues an item under a new number, so that a sender who read its old entry does not remove this one.
  package func add(_ item: ItemID) throws {
    try connection.run("INSERT OR REPLACE INTO unsent_date (item) SELECT id FROM item WHERE id = \(item)")
  }

  package func first(_ limit: Int) throws -> [Entry] {
    try connection.rows(
      """
      SELECT unsent_date.id, \(sql: ItemIndex.assetColumns), recorded
      FROM unsent_date CROSS JOIN item ON item.id = unsent_date.item ORDER BY unsent_date.id LIMIT \(limit)
      """
    ) { try Entry(number: $0["id"], asset: $0.asset(), recorded: $0["recorded"]) }
  }

  package func remove(through last: Entry) throws {
    try connection.run("DELETE FROM unsent_date WHERE id <= \(last.number)")
  }
}
