import Database
import Model

/// What the user thinks of one content.
struct PickRecord: Equatable, Sendable {
  /// Of `pick` in the names store, and of its copy in the catalog.
  static let columns: SQL = "content, rating, status, best"

  let content: ContentID
  /// From 0 to 5. Nil leaves it to the file.
  var rating: Int?
  var pick: Pick?
  /// Of its stack.
  var isBest = false

  var isBlank: Bool { self == PickRecord(content: content) }
  var values: SQL { "\(content), \(rating), \(pick?.rawValue), \(isBest)" }
}

extension PickRecord {
  init(_ row: inout Row) {
    self.init(content: row.next(), rating: row.next(), pick: Pick(rawValue: row.next()), isBest: row.next())
  }
}

extension DecisionRecords {
  func pick(of content: ContentID) throws -> PickRecord {
    try picks(where: "content = \(content)").first ?? PickRecord(content: content)
  }

  func allPicks() throws -> [PickRecord] { try picks(where: "1") }

  private func picks(where condition: SQL) throws -> [PickRecord] {
    try connection.rows(
      "SELECT \(sql: PickRecord.columns), max(id) FROM pick WHERE \(sql: condition) GROUP BY content", PickRecord.init)
  }
}

extension Editor {
  func changePick(of content: ContentID, _ change: (inout PickRecord) -> Void) throws {
    let before = try records.pick(of: content)
    var after = before
    change(&after)
    guard after != before else { return }
    try connection.run("DELETE FROM pick WHERE content = \(content)")
    guard !after.isBlank else { return }
    try connection.run("INSERT INTO pick (\(sql: PickRecord.columns)) VALUES (\(sql: after.values))")
  }
}
