import Basics
import Database
import Model
import Platform

/// A person with the faces that they have at this moment.
struct Group: Sendable {
  let id: String
  let name: String?
  let cover: String?
  let faces: [CatalogFace]

  var title: String { name ?? "an unnamed person" }
}

/// The changes that corrections make to `names.sqlite`, inside one transaction.
struct Editor {
  let connection: Connection
  /// Anchors that this edit has made. One picture stored under two orientations is two items with the same places.
  private var made: [String: [(face: CatalogFace, anchor: Int)]] = [:]

  init(_ connection: Connection) { self.connection = connection }

  /// Anchors a group as it stands, so that no scan and no other correction changes who is in it.
  mutating func keep(_ group: Group) throws {
    try connection.run("INSERT OR IGNORE INTO person (id) VALUES (\(group.id))")
    for face in group.faces where face.pinned == nil { try pin(face, to: group.id, .inherited) }
  }

  @discardableResult
  mutating func pin(_ face: CatalogFace, to person: String?, _ status: Anchor.Status) throws -> Int {
    guard let id = anchor(of: face) else {
      let id = try insert(face.place, person: person, status: status)
      made[face.place.content, default: []].append((face, id))
      return id
    }
    try update(anchor: id, person: person, status: status)
    return id
  }

  func insert(_ place: Place, person: String?, status: Anchor.Status) throws -> Int {
    try connection.run(
      """
      INSERT INTO anchor (content, x, y, width, height, time, person, status)
      VALUES (\(place.content), \(place.box), \(place.time), \(person), \(status.rawValue))
      """)
    return connection.lastRowID
  }

  func update(anchor: Int, person: String?, status: Anchor.Status) throws {
    try connection.run("UPDATE anchor SET person = \(person), status = \(status.rawValue) WHERE id = \(anchor)")
    try connection.run("DELETE FROM rejection WHERE anchor = \(anchor) AND person = \(person)")
  }

  private func anchor(of face: CatalogFace) -> Int? {
    face.anchor
      ?? made[face.place.content]?.first {
        $0.face.id == face.id
          || ($0.face.item != face.item && face.span == nil && $0.face.place.box.overlap(face.place.box) > 0.5)
      }?.anchor
  }

  func set(_ assignment: SQL, for person: String) throws {
    try connection.run("UPDATE person SET \(sql: assignment) WHERE id = \(person)")
  }

  /// Whoever has the name already is someone else.
  func name(_ person: String, _ name: String) throws {
    for namesake in try DecisionRecords(connection).people(named: name) { try tellApart(person, namesake.id) }
    try set("name = \(name)", for: person)
  }

  func addPerson(named name: String?) throws -> String {
    let id = "p" + ShortID.random(length: 8)
    try connection.run("INSERT INTO person (id) VALUES (\(id))")
    if let name { try self.name(id, name) }
    return id
  }

  func exclude(anchor: Int, from person: String) throws {
    try connection.run("INSERT OR IGNORE INTO rejection (anchor, person) VALUES (\(anchor), \(person))")
  }

  func tellApart(_ one: String, _ other: String) throws {
    if one != other {
      try connection.run("INSERT OR IGNORE INTO apart (one, other) VALUES (\(min(one, other)), \(max(one, other)))")
    }
  }

  /// The survivor keeps their name and cover, and takes over whatever was decided about the others.
  mutating func merge(_ others: [Group], into survivor: Group) throws {
    for group in [survivor] + others { try keep(group) }
    if let cover = survivor.faces.first(where: { $0.id == survivor.cover }) {
      try set("cover = \(anchor(of: cover))", for: survivor.id)
    }
    let id = survivor.id
    for other in others.map(\.id) {
      try set("favourite = favourite OR (SELECT favourite FROM person WHERE id = \(other))", for: id)
      try connection.run(
        "UPDATE person SET merged_into = \(id), name = NULL, cover = NULL WHERE id = \(other) OR merged_into = \(other)"
      )
      try connection.run("UPDATE anchor SET person = \(id) WHERE person = \(other)")
      try connection.run("UPDATE OR IGNORE rejection SET person = \(id) WHERE person = \(other)")
      let strangers: [String] = try connection.values(
        "SELECT iif(one = \(other), other, one) FROM apart WHERE \(other) IN (one, other)")
      for stranger in strangers { try tellApart(id, stranger) }
      try connection.run("DELETE FROM apart WHERE \(other) IN (one, other)")
      try connection.run("DELETE FROM rejection WHERE person = \(other)")
    }
    try connection.run(
      "DELETE FROM rejection WHERE person = \(id) AND (SELECT person FROM anchor WHERE anchor.id = rejection.anchor) = \(id)"
    )
  }

  /// A kept part replaces the kept parts that it overlaps.
  func mark(_ mark: Mark) throws {
    let (start, end) = (mark.span.lowerBound.toStoredPrecision, mark.span.upperBound.toStoredPrecision)
    try connection.run(
      "DELETE FROM mark WHERE content = \(mark.content) AND kept AND start < \(end) AND end > \(start)")
    try connection.run(
      "INSERT INTO mark (content, start, end, kept) VALUES (\(mark.content), \(start), \(end), \(mark.isKept))")
  }
}
