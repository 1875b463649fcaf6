import Database
import Metadata
import Model

/// A new anchor that holds one face with the person whom it has already. Naming a group makes thousands of them.
package struct Pin: Sendable {
  package let face: FaceID
  package let anchor: AnchorID
  package let person: PersonID
  package let status: Anchor.Status
}

/// What one transaction changed, so that the catalog copies that and no more.
package struct DecisionChange: Sendable {
  /// The contents of the rows that changed, other than those of `pins`.
  package var contents: Set<ContentID> = []
  package var pins: [Pin] = []
  package var people: Set<PersonID> = []
  /// The names of the tables in which a row changed.
  package var tables: Set<String> = []
}

/// Notes every row that a transaction changes, through temporary triggers made from the tables as they are.
struct ChangeLog {
  struct Table {
    let name: String
    let columns: [String]

    var isByContent: Bool { columns.contains("content") }
    var identifier: SQL { SQL(identifier: name) }
  }

  let connection: Connection

  /// Starts an empty log. It must be inside a transaction.
  init(_ connection: Connection) throws {
    self.connection = connection
    guard try connection.count("SELECT count(*) FROM temp.sqlite_master WHERE name = 'changed'") == 0 else { return }
    try connection.script(
      "CREATE TEMP TABLE changed (id INTEGER PRIMARY KEY, source, key, before, after, old_content, new_content)")
    for table in try Self.undoableTables(in: connection) { try connection.script(Self.triggers(for: table)) }
  }

  /// Returns every table with an `id` column, except the history's own tables and `tag_name`, which records whom other
  /// programs' tags stand for.
  static func undoableTables(in connection: Connection) throws -> [Table] {
    let names: [String] = try connection.values(
      "SELECT name FROM main.sqlite_master WHERE type = 'table' AND name NOT IN ('step', 'history', 'tag_name')")
    let tables = try names.map { name in
      Table(name: name, columns: try connection.values("SELECT name FROM pragma_table_info(\(name)) ORDER BY cid"))
    }
    return tables.filter { $0.columns.contains("id") }
  }

  /// Returns what has changed, and empties the log.
  func finish(pins: [Pin]) throws -> DecisionChange {
    let others: SQL =
      "changed WHERE NOT (source = 'anchor' AND before IS NULL AND key IN \(list: pins.map(\.anchor.rawValue)))"
    let contents: [ContentID?] = try connection.rows("SELECT old_content, new_content FROM \(sql: others)") {
      try [$0["old_content"], $0["new_content"]]
    }.flatMap { $0 }
    let change = DecisionChange(
      contents: Set(contents.compactMap { $0 }), pins: pins,
      people: Set(try connection.values("SELECT key FROM changed WHERE source = 'person'")),
      tables: Set(try connection.values("SELECT DISTINCT source FROM changed")))
    try connection.run("DELETE FROM changed")
    return change
  }

  private static func triggers(for table: Table) -> String {
    func row(_ side: String?) -> String {
      guard let side else { return "NULL" }
      return "json_array(\(table.columns.map { "\(side).\(SQL.quoted($0))" }.joined(separator: ", ")))"
    }
    func content(_ side: String?) -> String {
      guard let side, table.isByContent else { return "NULL" }
      return "\(side).content"
    }
    let source = "'" + table.name.replacing("'", with: "''") + "'"
    let events: [(name: String, old: String?, new: String?)] = [
      ("INSERT", nil, "new"), ("UPDATE", "old", "new"), ("DELETE", "old", nil),
    ]
    return events.map { event, old, new in
      """
      CREATE TEMP TRIGGER \(SQL.quoted("\(table.name) \(event)")) AFTER \(event) ON main.\(SQL.quoted(table.name)) BEGIN
        INSERT INTO changed (source, key, before, after, old_content, new_content)
        VALUES (\(source), \(new ?? "old").id, \(row(old)), \(row(new)), \(content(old)), \(content(new)));
      END;
      """
    }.joined()
  }
}
