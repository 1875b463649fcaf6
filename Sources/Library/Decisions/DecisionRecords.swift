import Basics
import Database
import Model

/// Reads `names.sqlite`.
struct DecisionRecords {
  struct PersonRecord: Equatable, Sendable {
    var id: String
    var name: String?
    var isHidden: Bool
    var isFavourite: Bool
    var mergedInto: String?
    var cover: Int?
  }

  let connection: Connection

  init(_ connection: Connection) { self.connection = connection }

  func revision() throws -> String { try connection.value("SELECT revision FROM state") ?? "" }
  func hasAgreed() throws -> Bool { try connection.count("SELECT agreed FROM state") != 0 }
  func wipeCount() throws -> Int { try connection.count("SELECT wipes FROM state") }
  func folders() throws -> [BytePath] { try connection.values("SELECT path FROM folder ORDER BY path") }

  func people(where condition: SQL = "1") throws -> [PersonRecord] {
    try connection.rows(
      "SELECT id, name, hidden, favourite, merged_into, cover FROM person WHERE \(sql: condition) ORDER BY id"
    ) {
      PersonRecord(
        id: $0.next(), name: $0.next(), isHidden: $0.next(), isFavourite: $0.next(), mergedInto: $0.next(),
        cover: $0.next())
    }
  }

  func person(_ id: String) throws -> PersonRecord? { try people(where: "id = \(id)").first }

  /// The ID under which a person goes on after merges.
  func survivor(of id: String) throws -> String { try person(id)?.mergedInto ?? id }

  /// Whatever the letter case and accents, unless that is ambiguous and the exact spelling is not.
  func people(named name: String) throws -> [PersonRecord] {
    let wanted = (try? PersonName.cleaned(name)) ?? name
    let folded = wanted.folded
    let alike = try people(where: "name IS NOT NULL").filter { $0.name?.folded == folded }
    let exact = alike.filter { $0.name == wanted }
    return exact.isEmpty ? alike : exact
  }

  func anchors(where condition: SQL) throws -> [Anchor] {
    try connection.rows(
      "SELECT id, content, x, y, width, height, time, person, status FROM anchor WHERE \(sql: condition) ORDER BY id"
    ) {
      Anchor(
        id: $0.next(), place: Place(content: $0.next(), box: $0.nextBox(), time: $0.next()), person: $0.next(),
        status: Anchor.Status(rawValue: $0.next()) ?? .inherited)
    }
  }

  func marks(where condition: SQL) throws -> [Mark] {
    try connection.rows("SELECT content, start, end, kept FROM mark WHERE \(sql: condition) ORDER BY id") { row in
      let (content, start, end): (String, Double, Double) = (row.next(), row.next(), row.next())
      return Mark(content: content, span: start..<max(start, end), isKept: row.next())
    }
  }

  func apartPairs() throws -> [(one: String, other: String)] {
    try connection.rows("SELECT one, other FROM apart ORDER BY one, other") { ($0.next(), $0.next()) }
  }

  func rejections() throws -> [(anchor: Int, person: String)] {
    try connection.rows("SELECT anchor, person FROM rejection ORDER BY id") { ($0.next(), $0.next()) }
  }
}
