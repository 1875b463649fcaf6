import Basics
import Database
import Model
import Platform

/// A person with the faces that they have at this moment.
struct PersonFaces: Sendable {
  let id: PersonID
  let name: String?
  let cover: FaceID?
  let faces: [LocatedFace]

  var title: String { name ?? "an unnamed person" }
}

/// The changes that corrections make to `names.sqlite`, inside one transaction.
struct Editor {
  let connection: Connection
  /// Anchors that this edit has made. One picture stored under two orientations is two items with the same regions.
  private var made: [ContentID: [(face: LocatedFace, anchor: AnchorID)]] = [:]

  init(_ connection: Connection) { self.connection = connection }

  var records: DecisionRecords { DecisionRecords(connection) }

  func agree() throws { try connection.run("UPDATE state SET agreed = 1") }
  func setScenes(_ isOn: Bool) throws { try connection.run("UPDATE state SET scenes = \(isOn)") }
  func addFolder(_ path: BytePath) throws { try connection.run("INSERT OR IGNORE INTO folder VALUES (\(path))") }
  func removeFolder(_ path: BytePath) throws { try connection.run("DELETE FROM folder WHERE path = \(path)") }

  /// Both return the summary of the step.
  func undo() throws -> String { try History(connection: connection).undo() }
  func redo() throws -> String { try History(connection: connection).redo() }

  /// Anchors a group as it stands, so that no scan and no other correction changes who is in it.
  mutating func keep(_ group: PersonFaces) throws {
    try connection.run("INSERT OR IGNORE INTO person (id) VALUES (\(group.id))")
    for face in group.faces where try isFree(face, toJoin: group.id) { try anchorFace(face, to: group.id, .inherited) }
  }

  /// The catalog only says where a grouping has put the face. What was decided about it is read here.
  private func isFree(_ face: LocatedFace, toJoin person: PersonID) throws -> Bool {
    guard let anchor = face.anchor else { return true }
    return try connection.count(
      """
      SELECT status = 'rejected' AND NOT EXISTS (SELECT 1 FROM rejection WHERE anchor = \(anchor) AND person = \(person))
      FROM anchor WHERE id = \(anchor)
      """) != 0
  }

  @discardableResult
  mutating func anchorFace(_ face: LocatedFace, to person: PersonID?, _ status: Anchor.Status) throws -> AnchorID {
    guard let id = anchor(of: face) else {
      let id = try insert(face.region, person: person, status: status)
      made[face.region.content, default: []].append((face, id))
      return id
    }
    try update(anchor: id, person: person, status: status)
    return id
  }

  func insert(_ region: FaceRegion, person: PersonID?, status: Anchor.Status) throws -> AnchorID {
    try connection.run(
      """
      INSERT INTO anchor (content, x, y, width, height, time, person, status)
      VALUES (\(region.content), \(region.box), \(region.time), \(person), \(status))
      """)
    return AnchorID(connection.lastRowID)
  }

  func update(anchor: AnchorID, person: PersonID?, status: Anchor.Status) throws {
    try connection.run("UPDATE anchor SET person = \(person), status = \(status) WHERE id = \(anchor)")
    try connection.run("DELETE FROM rejection WHERE anchor = \(anchor) AND person = \(person)")
  }

  private func anchor(of face: LocatedFace) -> AnchorID? {
    face.anchor
      ?? made[face.region.content]?.first {
        $0.face.id == face.id
          || ($0.face.item != face.item && face.span == nil && $0.face.region.box.overlap(face.region.box) > 0.5)
      }?.anchor
  }

  func set(_ assignment: SQL, for person: PersonID) throws {
    try connection.run("UPDATE person SET \(sql: assignment) WHERE id = \(person)")
  }

  func removeName(of person: PersonID) throws { try set("name = NULL", for: person) }
  func setHidden(_ isHidden: Bool, for person: PersonID) throws { try set("hidden = \(isHidden)", for: person) }
  func setFavourite(_ isFavourite: Bool, for person: PersonID) throws {
    try set("favourite = \(isFavourite)", for: person)
  }
  func setBorn(_ date: BirthDate?, for person: PersonID) throws { try set("born = \(date?.description)", for: person) }
  func setCover(_ anchor: AnchorID, for person: PersonID) throws { try set("cover = \(anchor)", for: person) }

  /// Whoever has the name already is someone else.
  func name(_ person: PersonID, _ name: String) throws {
    for namesake in try records.people(named: name) { try tellApart(person, namesake.id) }
    try set("name = \(name)", for: person)
  }

  func addPerson(named name: String?) throws -> PersonID {
    let id = PersonID("p" + ShortID.random(length: 8))
    try connection.run("INSERT INTO person (id) VALUES (\(id))")
    if let name { try self.name(id, name) }
    return id
  }

  func exclude(anchor: AnchorID, from person: PersonID) throws {
    try connection.run("INSERT OR IGNORE INTO rejection (anchor, person) VALUES (\(anchor), \(person))")
  }

  func tellApart(_ one: PersonID, _ other: PersonID) throws {
    if one != other {
      try connection.run("INSERT OR IGNORE INTO apart (one, other) VALUES (\(min(one, other)), \(max(one, other)))")
    }
  }

  /// The survivor keeps their name and cover, and takes over whatever was decided about the others.
  mutating func merge(_ others: [PersonFaces], into survivor: PersonFaces) throws {
    for group in [survivor] + others { try keep(group) }
    if let cover = survivor.faces.first(where: { $0.id == survivor.cover }) {
      try set("cover = \(anchor(of: cover))", for: survivor.id)
    }
    let id = survivor.id
    for other in others.map(\.id) {
      try set("favourite = favourite OR (SELECT favourite FROM person WHERE id = \(other))", for: id)
      try set("born = coalesce(born, (SELECT born FROM person WHERE id = \(other)))", for: id)
      try connection.run(
        """
        UPDATE person SET merged_into = \(id), name = NULL, cover = NULL, born = NULL
        WHERE id = \(other) OR merged_into = \(other)
        """)
      try connection.run("UPDATE anchor SET person = \(id) WHERE person = \(other)")
      try connection.run("UPDATE OR IGNORE rejection SET person = \(id) WHERE person = \(other)")
      let toldApart: [PersonID] = try connection.values(
        "SELECT iif(one = \(other), other, one) FROM apart WHERE \(other) IN (one, other)")
      for person in toldApart { try tellApart(id, person) }
      try connection.run("DELETE FROM apart WHERE \(other) IN (one, other)")
      try connection.run("DELETE FROM rejection WHERE person = \(other)")
    }
    try connection.run(
      "DELETE FROM rejection WHERE person = \(id) AND (SELECT person FROM anchor WHERE anchor.id = rejection.anchor) = \(id)"
    )
  }

  /// Their faces stay anchored, without a person, so that each is erased whenever it is found.
  mutating func forget(_ person: PersonFaces) throws {
    try keep(person)
    let anchors: SQL = "(SELECT id FROM anchor WHERE person = \(person.id))"
    let ids: SQL = "(SELECT id FROM person WHERE \(person.id) IN (id, merged_into))"
    try connection.run("DELETE FROM rejection WHERE person = \(person.id) OR anchor IN \(sql: anchors)")
    let presences: [ContentID] = try connection.values(
      "DELETE FROM anchor WHERE person = \(person.id) AND added = 'present' RETURNING content")
    for content in presences {
      let digest = ForgottenNames.digest(ofPresenceIn: content, salt: try records.salt())
      try connection.run("INSERT OR IGNORE INTO forgotten_name VALUES (\(digest))")
    }
    try connection.run("UPDATE anchor SET person = NULL, status = 'forgotten' WHERE person = \(person.id)")
    try connection.run("DELETE FROM apart WHERE \(person.id) IN (one, other)")
    let names: [String] = try connection.values(
      "SELECT name FROM person WHERE id = \(person.id) AND name IS NOT NULL UNION SELECT name FROM tag_name WHERE person IN \(sql: ids)"
    )
    for name in names {
      try connection.run("INSERT OR IGNORE INTO forgotten_name VALUES (\(try records.digest(of: name)))")
    }
    try connection.run("DELETE FROM tag_name WHERE person IN \(sql: ids)")
    try forgetInAlbums(connection.values("DELETE FROM person WHERE id IN \(sql: ids) RETURNING id"))
    // Any step may hold one of their names, also one that they had earlier.
    try connection.run("DELETE FROM step")
    try connection.run("UPDATE state SET unfinished = coalesce(unfinished, \(Erasure.forget))")
  }

  /// With nil, the file's own date counts again.
  func setDate(_ date: LocalTime?, of content: ContentID) throws {
    guard try records.date(of: content) != date else { return }
    try connection.run("DELETE FROM corrected_date WHERE content = \(content)")
    guard let date else { return }
    try connection.run("INSERT INTO corrected_date (content, taken) VALUES (\(content), \(date))")
  }

  /// A kept part replaces the kept parts that it overlaps.
  func mark(_ mark: Mark) throws {
    let start = mark.span.lowerBound.toStoredPrecision
    let end = mark.span.upperBound.toStoredPrecision
    try connection.run(
      "DELETE FROM mark WHERE content = \(mark.content) AND kept AND start < \(end) AND end > \(start)")
    try connection.run(
      "INSERT INTO mark (content, start, end, kept) VALUES (\(mark.content), \(start), \(end), \(mark.isKept))")
  }
}
