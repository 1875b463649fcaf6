import Basics
import Database
import Model
import Platform

/// A person with the faces that they currently have.
package struct PersonFaces: Sendable {
  package let id: PersonID
  package let name: String?
  /// The person's cover, if it is good enough to stay theirs through a merge.
  package let cover: FaceID?
  package let faces: [LocatedFace]

  package init(id: PersonID, name: String?, cover: FaceID?, faces: [LocatedFace]) {
    self.id = id
    self.name = name
    self.cover = cover
    self.faces = faces
  }

  package var title: String { name ?? "an unnamed person" }
}

extension Editor {
  private static let anchorsPerStatement = 50

  /// Anchors every face of a group, so that no scan and no other correction changes who is in it.
  package mutating func keep(_ group: PersonFaces) throws {
    try connection.run("INSERT OR IGNORE INTO person (id) VALUES (\(group.id))")
    let status: Anchor.Status = group.name == nil ? .inherited : .joined
    var plain: [LocatedFace] = []
    for face in group.faces where try isFree(face, toJoin: group.id) {
      if anchor(of: face) == nil && !face.hasTwin {
        plain.append(face)
      } else {
        try anchorFace(face, to: group.id, status)
      }
    }
    for batch in plain.chunks(of: Self.anchorsPerStatement) {
      for (face, anchor) in zip(batch, try insert(batch.map(\.region), person: group.id, status: status)) {
        made[face.region.content, default: []].append((face, anchor))
        pins.append(Pin(face: face.id, anchor: anchor, person: group.id, status: status))
      }
    }
  }

  /// Returns whether a face may be anchored to this person. The catalog only says where a grouping put the face, so the
  /// user's decision about it is read from the store.
  private func isFree(_ face: LocatedFace, toJoin person: PersonID) throws -> Bool {
    guard let anchor = face.anchor else { return true }
    guard face.status == .rejected else { return false }
    return try connection.count(
      """
      SELECT status = \(Anchor.Status.rejected)
        AND NOT EXISTS (SELECT 1 FROM rejection WHERE anchor = \(anchor) AND person = \(person))
      FROM anchor WHERE id = \(anchor)
      """) != 0
  }

  package func set(_ assignment: SQL, for person: PersonID) throws {
    try connection.run("UPDATE person SET \(sql: assignment) WHERE id = \(person)")
  }

  /// Records that the faces which joined a person by likeness belong to them.
  package func acceptJoined(of person: PersonID) throws {
    try connection.run(
      "UPDATE anchor SET status = \(Anchor.Status.inherited) WHERE person = \(person) AND status = \(Anchor.Status.joined)"
    )
  }

  package func removeName(of person: PersonID) throws { try set("name = NULL", for: person) }

  package func setHidden(_ isHidden: Bool, for person: PersonID) throws { try set("hidden = \(isHidden)", for: person) }

  package func setFavourite(_ isFavourite: Bool, for person: PersonID) throws {
    try set("favourite = \(isFavourite)", for: person)
  }

  package func setBorn(_ date: BirthDate?, for person: PersonID) throws {
    try set("born = \(date?.description)", for: person)
  }

  package func setCover(_ anchor: AnchorID, for person: PersonID) throws { try set("cover = \(anchor)", for: person) }

  /// Names a person. Anyone who already has that name is recorded as a different person.
  package func name(_ person: PersonID, _ name: String) throws {
    for namesake in try records.people(named: name) { try tellApart(person, namesake.id) }
    try set("name = \(name)", for: person)
  }

  package func addPerson(named name: String?) throws -> PersonID {
    let id = PersonID("p" + ShortID.random(length: 8))
    try connection.run("INSERT INTO person (id) VALUES (\(id))")
    if let name { try self.name(id, name) }
    return id
  }

  package func tellApart(_ one: PersonID, _ other: PersonID) throws {
    if one != other {
      try connection.run("INSERT OR IGNORE INTO apart (one, other) VALUES (\(min(one, other)), \(max(one, other)))")
    }
  }

  /// Records that a group is not this person. The faces of an unnamed group stay free to join anyone else.
  package mutating func ruleOut(_ group: PersonFaces, for person: PersonID) throws {
    guard group.name == nil else { return try tellApart(person, group.id) }
    try give(group.faces, to: nil, .rejected, among: [person])
  }

  /// Gives faces to one of these people, or to none of them, and records that they are not the others.
  package mutating func give(
    _ faces: [LocatedFace], to owner: PersonID?, _ status: Anchor.Status, among people: [PersonID]
  ) throws {
    for face in faces {
      let anchor: AnchorID
      if owner == nil, let kept = face.anchor, face.anchoredTo.map(people.contains) == false {
        anchor = kept
      } else {
        anchor = try anchorFace(face, to: owner, owner == nil ? .rejected : status)
      }
      for other in people where other != owner { try exclude(anchor: anchor, from: other) }
    }
  }

  /// Merges people into the survivor, who keeps their name and a clear cover, and takes over the decisions about the others.
  package mutating func merge(_ others: [PersonFaces], into survivor: PersonFaces) throws {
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
}
