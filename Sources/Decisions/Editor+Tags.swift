import Basics
import Database
import Metadata
import Model
import Platform

extension Editor {
  /// Names a photo's faces after its tags. A decision that the user made in Likeness wins over any tag.
  package mutating func applyTags(of photo: TaggedPhoto) throws {
    let present = try photo.present.compactMap(knownPerson)
    for (index, face) in photo.faces.enumerated()
    where try face.status?.isExplicit != true || isOnlyRuledOut(face, forOthersThan: photo.names[index]) {
      if let name = photo.names[index] {
        let person = try person(called: name, on: face)
        let isOpen = face.status == .joined || (face.status != .inherited && face.anchoredTo != person)
        if isOpen { try anchorFace(face, to: person, .tagged) }
      } else if face.status == .tagged && photo.hasNoOtherTags && !present.contains(where: { $0 == face.anchoredTo }) {
        try connection.run("DELETE FROM anchor WHERE id = \(face.anchor)")
      }
    }
    try addMissed(of: photo)
    try addPresent(of: photo)
  }

  /// Returns whether all that the user said of a face is that it is not some other people. A tag may still name it.
  private func isOnlyRuledOut(_ face: LocatedFace, forOthersThan name: String?) throws -> Bool {
    guard let name, face.status == .rejected else { return false }
    let ruledOut = try records.rejections(in: face.region.content).filter { $0.anchor == face.anchor }.map(\.person)
    let namesakes = try records.people(named: name).map(\.id) + [knownPerson(called: name)]
    return !ruledOut.isEmpty && !ruledOut.contains(where: namesakes.contains)
  }

  private func addMissed(of photo: TaggedPhoto) throws {
    for (name, region) in photo.missed {
      let anchors = try records.anchors(in: photo.content)
      guard FaceRegion.match([region], to: anchors.map(\.region)).isEmpty, try !isSettled(name, in: photo.content)
      else {
        continue
      }
      try setAddition(.drawn, of: insert(region, person: person(called: name, on: nil), status: .tagged))
    }
  }

  private func addPresent(of photo: TaggedPhoto) throws {
    for name in photo.present where try !isSettled(name, in: photo.content) {
      try addPresence(of: person(called: name, on: nil), in: photo.content, status: .tagged)
    }
    guard photo.hasNoOtherTags else { return }
    try connection.run(
      """
      DELETE FROM anchor
      WHERE content = \(photo.content) AND added = \(Face.Addition.present) AND status = \(Anchor.Status.tagged)
        AND person NOT IN \(list: try photo.present.compactMap(knownPerson))
      """)
  }

  /// Returns whether the person with this name already has a face in the picture, or the user has taken them out of it.
  private func isSettled(_ name: String, in content: ContentID) throws -> Bool {
    guard let person = try knownPerson(called: name) else { return false }
    return try records.anchors(in: content).contains { $0.person == person && $0.addition != .present }
      || records.rejections(in: content).contains { $0.person == person }
  }

  private func knownPerson(called name: String) throws -> PersonID? {
    let tagged: PersonID? = try connection.value("SELECT person FROM tag_name WHERE id = \(name.folded)")
    return try tagged.map(records.survivor) ?? records.people(named: name).first?.id
  }

  private func person(called name: String, on face: LocatedFace?) throws -> PersonID {
    let key = name.folded
    // If two people have this name, prefer the one that the face already belongs to.
    if let own = face?.person, try records.person(own)?.name?.folded == key, face?.status != nil { return own }
    if let known: PersonID = try connection.value("SELECT person FROM tag_name WHERE id = \(key)") {
      return try records.survivor(of: known)
    }
    // A group that was corrected but never named takes the name.
    let unnamed = try face?.anchoredTo.flatMap {
      try face?.status == .inherited && records.person($0)?.name == nil ? $0 : nil
    }
    let fresh = PersonID("p" + ShortID.derived(from: "tag " + key, length: 8))
    let id = try records.people(named: name).first?.id ?? unnamed ?? fresh
    try connection.run(
      "INSERT INTO person (id, name) VALUES (\(id), \(name)) ON CONFLICT DO UPDATE SET name = coalesce(name, excluded.name)"
    )
    try connection.run("INSERT INTO tag_name VALUES (\(key), \(name), \(id))")
    return id
  }
}

extension DecisionRecords {
  /// Returns the tags without those that give a forgotten name, and without any that lie on a forgotten face.
  package func withoutForgotten(_ sets: [TagSet], of content: ContentID, orientation: Orientation) throws -> [TagSet] {
    guard !sets.isEmpty else { return [] }
    let anchors = try anchors(in: content).filter { $0.addition != .present }
    return try sets.map { set in
      let names = set.placed(on: anchors.map(\.region.box), orientation: orientation).names
      let onForgottenFaces = names.filter { anchors[$0.key].status == .forgotten }.values
      return TagSet(tags: try set.tags.filter { try !onForgottenFaces.contains($0.name) && !isForgotten($0.name) })
    }
  }

  /// Returns the anchors of the faces that `NameVote` named, and that the user has not confirmed.
  package func presumedAnchors() throws -> [AnchorID] {
    try connection.values(
      """
      SELECT face.id FROM anchor tag JOIN anchor face USING (content, person)
      WHERE tag.added = \(Face.Addition.present) AND face.added IS NULL AND face.status = \(Anchor.Status.tagged)
      """)
  }
}
