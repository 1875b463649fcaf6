import Basics
import Database

/// Undo and redo. A step keeps every row that it changed, before and after, so no correction needs an inverse.
struct History {
  private static let mostSteps = 500

  let connection: Connection

  /// Records the logged changes as a step, unless nothing really changed.
  func record(_ summary: String, from log: ChangeLog) throws {
    guard try connection.exists("SELECT 1 FROM changed WHERE before IS NOT after") else { return }
    _ = try addStep(summary)
  }

  /// Records the changes so far as a step, even if there are none, and returns the step's ID.
  func addStep(_ summary: String) throws -> Int {
    try connection.run("INSERT INTO step (summary) VALUES (\(summary))")
    let step = connection.lastRowID
    try connection.run(
      "INSERT INTO history (step, source, key, before, after) SELECT \(step), source, key, before, after FROM changed ORDER BY id"
    )
    try connection.run("DELETE FROM step WHERE undone OR id <= \(step - Self.mostSteps)")
    return step
  }

  /// Takes back the last step, and returns its summary.
  func undo() throws -> String {
    guard let step = try firstStep(where: "NOT undone ORDER BY id DESC") else {
      throw Problem("there is nothing to undo")
    }
    // A step may change one row twice, and its first state is the one to go back to.
    try restore(step.id, to: "before AS state, min(id)")
    try connection.run("UPDATE step SET undone = 1 WHERE id = \(step.id)")
    return step.summary
  }

  /// Repeats the last step that was taken back, and returns its summary.
  func redo() throws -> String {
    guard let step = try firstStep(where: "undone ORDER BY id") else { throw Problem("there is nothing to redo") }
    try restore(step.id, to: "after AS state, max(id)")
    try connection.run("UPDATE step SET undone = 0 WHERE id = \(step.id)")
    return step.summary
  }

  private func firstStep(where choice: SQL) throws -> (id: Int, summary: String)? {
    try connection.rows("SELECT id, summary FROM step WHERE \(sql: choice) LIMIT 1") {
      try (id: $0["id", as: Int.self], summary: $0["summary", as: String.self])
    }.first
  }

  private func restore(_ step: Int, to state: SQL) throws {
    for table in try ChangeLog.undoableTables(in: connection) {
      let changes: SQL = "history WHERE step = \(step) AND source = \(table.name)"
      let widthOfRows: SQL = "SELECT json_array_length(coalesce(after, before)) FROM \(sql: changes) LIMIT 1"
      guard let width: Int = try connection.value(widthOfRows) else { continue }
      // Columns that the table has gained since the step get their defaults.
      let names = table.columns.prefix(width).map(SQL.init(identifier:))
      let values = names.indices.map { SQL(stringLiteral: "json_extract(state, '$[\($0)]')") }
      try connection.run("DELETE FROM \(sql: table.identifier) WHERE id IN (SELECT key FROM \(sql: changes))")
      try connection.run(
        """
        INSERT OR REPLACE INTO \(sql: table.identifier) (\(sql: names.joined(by: ",")))
        SELECT \(sql: values.joined(by: ",")) FROM (SELECT \(sql: state) FROM \(sql: changes) GROUP BY key)
        WHERE state IS NOT NULL
        """)
    }
    // If the step created a person whom tags have named since, that person must stay.
    try connection.run("INSERT OR IGNORE INTO person (id, name) SELECT person, name FROM tag_name")
  }
}
