import Basics
import Database

/// Undo and redo. Triggers log every row that a step changes, so no correction needs an inverse of its own.
struct History {
  private static let mostSteps = 500

  let connection: Connection

  /// Returns the contents whose decisions `body` changed. A step that changes nothing is not kept.
  func record(_ summary: String, _ body: () throws -> Void) throws -> Set<String> {
    try connection.run("INSERT INTO step (summary) VALUES (\(summary))")
    let step = connection.lastRowID
    try connection.run("UPDATE state SET recording = \(step)")
    try body()
    try connection.run("UPDATE state SET recording = NULL")
    let didChange =
      try connection.count("SELECT EXISTS (SELECT 1 FROM history WHERE step = \(step) AND before IS NOT after)") != 0
    try connection.run(
      didChange
        ? "DELETE FROM step WHERE undone OR id <= \(step - Self.mostSteps)" : "DELETE FROM step WHERE id = \(step)")
    return try contents(changedBy: step)
  }

  /// Takes back the last step, or repeats the last one taken back.
  func travel(back: Bool) throws -> (summary: String, contents: Set<String>) {
    let choice: SQL = back ? "NOT undone ORDER BY id DESC" : "undone ORDER BY id"
    let steps: [(id: Int, summary: String)] = try connection.rows(
      "SELECT id, summary FROM step WHERE \(sql: choice) LIMIT 1"
    ) { ($0.next(), $0.next()) }
    guard let step = steps.first else { throw Problem("there is nothing to \(back ? "undo" : "redo")") }
    // A step may change one row twice. Its first state is the one to go back to, and its last the one to go on to.
    let version: SQL = back ? "before AS content, min(id)" : "after AS content, max(id)"
    for (name, columns) in DecisionSchema.undoable {
      let table = SQL(stringLiteral: name)
      let values = SQL(
        stringLiteral: columns.indices.map { "json_extract(content, '$[\($0)]')" }.joined(separator: ", "))
      let changes: SQL = "history WHERE step = \(step.id) AND source = \(name)"
      try connection.run("DELETE FROM \(sql: table) WHERE id IN (SELECT key FROM \(sql: changes))")
      try connection.run(
        "INSERT OR REPLACE INTO \(sql: table) SELECT \(sql: values) FROM (SELECT \(sql: version) FROM \(sql: changes) GROUP BY key) WHERE content IS NOT NULL"
      )
    }
    // Tags may have come to name a person whom the step had made.
    try connection.run("INSERT OR IGNORE INTO person (id, name) SELECT person, name FROM tag_name")
    try connection.run("UPDATE step SET undone = \(back) WHERE id = \(step.id)")
    return (step.summary, try contents(changedBy: step.id))
  }

  private func contents(changedBy step: Int) throws -> Set<String> {
    Set(
      try connection.values(
        "SELECT json_extract(coalesce(after, before), '$[1]') FROM history WHERE step = \(step) AND source IN ('anchor', 'mark')"
      ))
  }
}
