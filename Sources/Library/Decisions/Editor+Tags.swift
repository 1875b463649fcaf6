import Basics
import Database
import Model
import Platform

/// The faces of one photo, with the names that other programs' tags give them.
struct TaggedPhoto: Sendable {
  let faces: [CatalogFace]
  /// By index in `faces`.
  let names: [Int: String]
  /// Whether these are all its tags, so that a name that it no longer has can go.
  let hasNoOtherTags: Bool
}

extension Editor {
  /// A decision made here wins over any tag.
  mutating func applyTags(of photo: TaggedPhoto) throws {
    for (index, face) in photo.faces.enumerated() where face.status?.isExplicit != true {
      if let name = photo.names[index] {
        let person = try person(called: name, on: face)
        if face.status != .inherited && face.anchoredTo != person { try anchorFace(face, to: person, .tagged) }
      } else if face.status == .tagged && photo.hasNoOtherTags {
        try connection.run("DELETE FROM anchor WHERE id = \(face.anchor)")
      }
    }
  }

  private func person(called name: String, on face: CatalogFace) throws -> PersonID {
    let key = name.folded
    // Of two namesakes, the one that the face belongs to already.
    if let own = face.person, try records.person(own)?.name?.folded == key, face.status != nil { return own }
    if let known: PersonID = try connection.value("SELECT person FROM tag_name WHERE id = \(key)") {
      return try records.survivor(of: known)
    }
    // A group that was corrected but never named takes the name.
    let unnamed = try face.anchoredTo.flatMap {
      try face.status == .inherited && records.person($0)?.name == nil ? $0 : nil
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
  /// Leaves out the tags that give a forgotten name, and those that lie on a forgotten face whatever name they give.
  func withoutForgotten(_ sets: [TagSet], of content: ContentID, orientation: Orientation) throws -> [TagSet] {
    guard !sets.isEmpty else { return [] }
    let anchors = try anchors(in: content).filter { $0.addition != .present }
    return try sets.map { set in
      let names = set.names(for: anchors.map(\.place.box), orientation: orientation)
      let onForgottenFaces = names.filter { anchors[$0.key].status == .forgotten }.values
      return TagSet(tags: try set.tags.filter { try !onForgottenFaces.contains($0.name) && !isForgotten($0.name) })
    }
  }
}
