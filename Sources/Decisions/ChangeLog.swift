import Database
import Metadata
import Model

/// What one transaction changed, so that the catalog copies that and no more.
package struct DecisionChange: Sendable {
  package var contents: Set<ContentID> = []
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
  func finish() throws -> DecisionChange {
    let contents: [ContentID?] = try connection.values(
      "SELECT old_content FROM changed UNION SELECT new_content FROM changed")
    let change = DecisionChange(
      contents: Set(contents.compactMap { $0 }),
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
