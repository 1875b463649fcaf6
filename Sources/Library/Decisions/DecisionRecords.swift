import Basics
import Database
import Model

/// What the user decided about a person.
struct PersonRecord: Equatable, Sendable {
  var id: PersonID
  var name: String?
  var isHidden: Bool
  var isFavourite: Bool
  var mergedInto: PersonID?
  var cover: AnchorID?
  var born: BirthDate?
}

extension PersonRecord {
  /// Of `person` in the names store, and of its copy `decided` in the catalog.
  static let columns: SQL = "id, name, hidden, favourite, merged_into, cover, born"

  init(_ row: Row) throws {
    try self.init(
      id: row["id"], name: row["name"], isHidden: row["hidden"], isFavourite: row["favourite"],
      mergedInto: row["merged_into"], cover: row["cover"], born: row.birthDate())
  }
}

extension Row {
  /// Reads the column `born`.
  func birthDate() throws -> BirthDate? { try self["born", as: String?.self].flatMap(BirthDate.init(iso:)) }
}

/// Reads `names.sqlite`.
struct DecisionRecords {
  let connection: Connection

  init(_ connection: Connection) { self.connection = connection }

  /// New with every change. Empty while nothing was ever decided.
  func revision() throws -> String { try connection.value("SELECT revision FROM state") ?? "" }
  func hasAgreed() throws -> Bool { try connection.count("SELECT agreed FROM state") != 0 }
  func wantsScenes() throws -> Bool { try connection.count("SELECT scenes AND agreed FROM state") != 0 }
  func wipeCount() throws -> Int { try connection.count("SELECT wipes FROM state") }
  func folders() throws -> [BytePath] { try connection.values("SELECT path FROM folder ORDER BY path") }

  func unfinishedErasure() throws -> Erasure? {
    try connection.value("SELECT unfinished FROM state", as: String.self).flatMap(Erasure.init)
  }

  func allPeople() throws -> [PersonRecord] { try people(where: "1") }
  func people(_ ids: Set<PersonID>) throws -> [PersonRecord] { try people(where: "id IN \(list: Array(ids))") }
  func person(_ id: PersonID) throws -> PersonRecord? { try people(where: "id = \(id)").first }
  func namedPeople() throws -> [PersonRecord] { try people(where: "name IS NOT NULL") }

  /// The ID under which a person goes on after merges.
  func survivor(of id: PersonID) throws -> PersonID { try person(id)?.mergedInto ?? id }

  /// Whatever the letter case and accents, unless that is ambiguous and the exact spelling is not.
  func people(named name: String) throws -> [PersonRecord] {
    let wanted = (try? PersonName.cleaned(name)) ?? name
    let folded = wanted.folded
    let alike = try namedPeople().filter { $0.name?.folded == folded }
    let exact = alike.filter { $0.name == wanted }
    return exact.isEmpty ? alike : exact
  }

  func digest(of name: String) throws -> String { ForgottenNames.digest(of: name, salt: try salt()) }

  func forgottenNames() throws -> ForgottenNames {
    let digests: [String] = try connection.values("SELECT digest FROM forgotten_name")
    let inUse = digests.isEmpty ? [] : try namedPeople().compactMap { $0.name?.folded }
    let pictures: [ContentID] =
      digests.isEmpty ? [] : try connection.values("SELECT content FROM anchor WHERE status = 'forgotten'")
    return ForgottenNames(salt: try salt(), digests: Set(digests), inUse: Set(inUse), pictures: Set(pictures))
  }

  func salt() throws -> String { try connection.value("SELECT salt FROM state") ?? "" }

  /// A name that the user has since given to someone is in use again.
  func isForgotten(_ name: String) throws -> Bool {
    try connection.count("SELECT count(*) FROM forgotten_name WHERE digest = \(try digest(of: name))") != 0
      && people(named: name).isEmpty
  }

  /// Every content with a decision about it, or about a face or a part of it.
  func decidedContents() throws -> [ContentID] {
    try connection.values(
      """
      SELECT content FROM anchor UNION SELECT content FROM mark UNION SELECT content FROM corrected_date
      UNION SELECT content FROM pick UNION SELECT content FROM album_entry UNION SELECT content FROM separation
      UNION SELECT content FROM copy_mark
      """)
  }

  func allAnchors() throws -> [Anchor] { try anchors(where: "1") }
  func anchors(in content: ContentID) throws -> [Anchor] { try anchors(where: "content = \(content)") }
  func allMarks() throws -> [Mark] { try marks(where: "1") }
  func marks(in content: ContentID) throws -> [Mark] { try marks(where: "content = \(content)") }

  func date(of content: ContentID) throws -> LocalTime? {
    try connection.value("SELECT taken FROM corrected_date WHERE content = \(content) ORDER BY id DESC LIMIT 1")
  }

  func allDates() throws -> [(content: ContentID, taken: LocalTime)] {
    try connection.rows("SELECT content, taken, max(id) FROM corrected_date GROUP BY content") {
      try ($0["content"], $0["taken"])
    }
  }

  func apartPairs() throws -> [(one: PersonID, other: PersonID)] {
    try connection.rows("SELECT one, other FROM apart ORDER BY one, other") { try ($0["one"], $0["other"]) }
  }

  func allRejections() throws -> [Rejection] { try rejections(where: "1") }

  func rejections(in content: ContentID) throws -> [Rejection] {
    try rejections(where: "anchor IN (SELECT id FROM anchor WHERE content = \(content))")
  }

  private func rejections(where condition: SQL) throws -> [Rejection] {
    try connection.rows("SELECT anchor, person FROM rejection WHERE \(sql: condition) ORDER BY id") {
      try Rejection(anchor: $0["anchor"], person: $0["person"])
    }
  }

  private func people(where condition: SQL) throws -> [PersonRecord] {
    try connection.rows(
      "SELECT \(sql: PersonRecord.columns) FROM person WHERE \(sql: condition) ORDER BY id", PersonRecord.init)
  }

  private func anchors(where condition: SQL) throws -> [Anchor] {
    try connection.rows(
      "SELECT id, content, x, y, width, height, time, person, status, added FROM anchor WHERE \(sql: condition) ORDER BY id"
    ) {
      try Anchor(
        id: $0["id"], region: FaceRegion(content: $0["content"], box: $0.box(), time: $0["time"]), person: $0["person"],
        status: $0["status"], addition: $0["added"])
    }
  }

  private func marks(where condition: SQL) throws -> [Mark] {
    try connection.rows("SELECT content, start, end, kept FROM mark WHERE \(sql: condition) ORDER BY id") { row in
      let start: Double = try row["start"]
      return try Mark(content: row["content"], span: start..<max(start, row["end"]), isKept: row["kept"])
    }
  }
}
