import Basics
import Database
import Metadata
import Model

/// What the user decided about a person.
package struct PersonRecord: Equatable, Sendable {
  package var id: PersonID
  package var name: String?
  package var isHidden: Bool
  package var isFavourite: Bool
  package var mergedInto: PersonID?
  package var cover: AnchorID?
  package var born: BirthDate?
}

extension PersonRecord {
  /// The columns of `person` in `names.sqlite`, and of its copy `decided` in the catalog.
  package static let columns: SQL = "id, name, hidden, favourite, merged_into, cover, born"

  package init(_ row: Row) throws {
    try self.init(
      id: row["id"], name: row["name"], isHidden: row["hidden"], isFavourite: row["favourite"],
      mergedInto: row["merged_into"], cover: row["cover"], born: row.birthDate())
  }
}

extension Row {
  /// Reads the column `born`.
  package func birthDate() throws -> BirthDate? { try self["born", as: String?.self].flatMap(BirthDate.init(iso:)) }
}

extension DecisionRecords {
  package func allPeople() throws -> [PersonRecord] { try people(where: "1") }

  package func people(_ ids: Set<PersonID>) throws -> [PersonRecord] { try people(where: "id IN \(list: Array(ids))") }

  package func person(_ id: PersonID) throws -> PersonRecord? { try people(where: "id = \(id)").first }

  func namedPeople() throws -> [PersonRecord] { try people(where: "name IS NOT NULL") }

  /// Returns the ID that a person has after any merges.
  package func survivor(of id: PersonID) throws -> PersonID { try person(id)?.mergedInto ?? id }

  /// Returns the people with this name, ignoring letter case and accents. If some match exactly, it returns only those.
  package func people(named name: String) throws -> [PersonRecord] {
    let wanted = (try? PersonName.cleaned(name)) ?? name
    let folded = wanted.folded
    let alike = try namedPeople().filter { $0.name?.folded == folded }
    let exact = alike.filter { $0.name == wanted }
    return exact.isEmpty ? alike : exact
  }

  package func apartPairs() throws -> [(one: PersonID, other: PersonID)] {
    try connection.rows("SELECT one, other FROM apart ORDER BY one, other") { try ($0["one"], $0["other"]) }
  }

  private func people(where condition: SQL) throws -> [PersonRecord] {
    try connection.rows(
      "SELECT \(sql: PersonRecord.columns) FROM person WHERE \(sql: condition) ORDER BY id", PersonRecord.init)
  }
}

extension PersonRecord: DecisionKind {
  struct Entry: Codable, Sendable {
    var id: PersonID
    var name: String?
    var hidden: Bool?
    var favourite: Bool?
    var born: String?
    var aliases: [PersonID]?
    var apart: [PersonID]?
  }

  static let section = NamesFile.Section("people", .required)

  static func entries(in records: DecisionRecords) throws -> [Entry] {
    let aliases = Dictionary(grouping: try records.allPeople(), by: \.mergedInto)
    let apart = Dictionary(grouping: try records.apartPairs(), by: \.one)
    return (aliases[nil] ?? []).map {
      Entry(
        id: $0.id, name: $0.name, hidden: $0.isHidden, favourite: $0.isFavourite, born: $0.born?.description,
        aliases: aliases[$0.id]?.map(\.id), apart: apart[$0.id]?.map(\.other))
    }
  }

  static func amounts(of entries: [Entry]) -> [NamesFile.Amount] { [.init(entries.count, "person", plural: "people")] }

  static func replaceContents(in entry: inout Entry, using replacement: (ContentID) -> ContentID) {}

  static func tidy(_ entries: inout [Entry], in file: NamesFile) throws {
    var seen: Set<PersonID> = []
    let ids = Set(entries.map(\.id.tidied))
    try tidyEach(&entries) { entry in
      entry.id = entry.id.tidied
      entry.name = try entry.name.map(PersonName.cleaned)
      entry.born = try entry.born.flatMap(BirthDate.orNone)?.description
      entry.aliases = entry.aliases?.map(\.tidied)
      entry.apart = entry.apart?.map(\.tidied)
      for id in [entry.id] + (entry.aliases ?? []) {
        guard (1...64).contains(id.rawValue.utf8.count),
          id.rawValue.allSatisfy({ $0.isASCII && ($0.isLetter || $0.isNumber || $0 == "-" || $0 == "_") })
        else {
          throw Problem("an ID is 1 to 64 letters and digits")
        }
        guard seen.insert(id).inserted else { throw Problem("the ID “\(id)” is used twice") }
      }
      if let unknown = entry.apart?.first(where: { !ids.contains($0) }) {
        throw Problem("“\(unknown)” is not among the people")
      }
    }
  }

  static func merge(_ entries: [Entry], into job: inout NamesImport) throws {
    let records = job.records
    job.counterparts = try Anchor.counterparts(of: job.file[Anchor.self], in: records)
    // An old export must not bring back the name of someone who was forgotten.
    job.forgottenPeople = try forgotten(among: entries, in: job)
    let remembered = entries.filter { [forgotten = Set(job.forgottenPeople)] in !forgotten.contains($0.id) }
    job.file[Self.self] = remembered
    let byName = Dictionary(grouping: try records.namedPeople()) { $0.name?.folded }
    var claimed = Set(entries.map(\.id))
    for entry in remembered {
      var id = try records.survivor(of: entry.id)
      if try records.person(id)?.name == nil, let alike = byName[entry.name?.folded], alike.count == 1,
        claimed.insert(alike[0].id).inserted
      {
        id = alike[0].id
      }
      job.ownIDs[entry.id] = id
      try merge(entry, as: id, into: &job)
    }
    for entry in remembered {
      for other in entry.apart ?? [] {
        if let one = job.ownIDs[entry.id], let other = job.ownIDs[other] { try job.editor.tellApart(one, other) }
      }
    }
  }

  private static func merge(_ entry: Entry, as id: PersonID, into job: inout NamesImport) throws {
    let editor = job.editor
    let ours = try job.records.person(id)
    if let name = ours?.name, let theirs = entry.name, name != theirs { job.conflicts += 1 }
    if let born = ours?.born, let theirs = entry.born, born.description != theirs { job.conflicts += 1 }
    try editor.connection.run("INSERT OR IGNORE INTO person (id) VALUES (\(id))")
    try editor.set(
      """
      name = coalesce(name, \(entry.name)), born = coalesce(born, \(entry.born)),
      hidden = hidden OR \(entry.hidden ?? false), favourite = favourite OR \(entry.favourite ?? false)
      """, for: id)
    for alias in entry.aliases ?? [] {
      try editor.connection.run("INSERT OR IGNORE INTO person (id, merged_into) VALUES (\(alias), \(id))")
    }
  }

  /// Returns the file's IDs of the people who were forgotten here. They are recognized by their faces, or by name if
  /// they were only ever present without a face.
  private static func forgotten(among entries: [Entry], in job: NamesImport) throws -> [PersonID] {
    let faces = job.file[Anchor.self]
    let facesOfPerson = Dictionary(grouping: faces.indices) { faces[$0].person }
    return try entries.filter { entry in
      let own = facesOfPerson[entry.id] ?? []
      if let name = entry.name, !own.isEmpty, own.allSatisfy({ faces[$0].addition == .present }) {
        return try job.records.isForgotten(name)
      }
      return own.contains { job.counterparts[$0]?.status == .forgotten }
    }.map(\.id)
  }

  static func forget(_ person: ForgottenPerson, with editor: Editor) throws {
    let connection = editor.connection
    let names: [String] = try connection.values(
      """
      SELECT name FROM person WHERE id = \(person.id) AND name IS NOT NULL
      UNION SELECT name FROM tag_name WHERE person IN \(list: person.allIDs)
      """)
    for name in names { try editor.addForgotten(digest: editor.records.digest(of: name)) }
    try connection.run("DELETE FROM apart WHERE \(person.id) IN (one, other)")
    try connection.run("DELETE FROM tag_name WHERE person IN \(list: person.allIDs)")
    try connection.run("DELETE FROM person WHERE id IN \(list: person.allIDs)")
  }
}
