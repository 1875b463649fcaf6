import Basics
import Database
import Model
import Platform

/// Turns a correction into one step in `names.sqlite`, and shows it in the catalog at once.
struct Corrector {
  let stores: Stores

  /// Returns what was done, as a sentence.
  func apply(_ correction: Correction) async throws -> String {
    try await stores.editingNames {
      switch correction {
      case .name(let id, let text):
        let (name, person) = (try PersonName.cleaned(text), try await group(id))
        return try await edit(person.name.map { "Renamed \($0) to \(name)" } ?? "Named \(name)", keeping: [person]) {
          try $0.name(person.id, name)
        }
      case .unname(let ids): return try await change(ids, "name = NULL") { "Removed the name of \($0)" }
      case .setHidden(let ids, let isHidden):
        return try await change(ids, "hidden = \(isHidden)") { isHidden ? "Hid \($0)" : "Showing \($0) again" }
      case .setFavourite(let ids, let isFavourite):
        return try await change(ids, "favourite = \(isFavourite)") {
          isFavourite ? "Added \($0) to the favourites" : "Took \($0) from the favourites"
        }
      case .merge(let ids): return try await merge(ids, confirming: nil)
      case .answer(let person, let candidate, let face, true):
        return try await merge([person, candidate], confirming: face)
      case .answer(let person, let candidate, _, false):
        let people = try await two([person, candidate])
        return try await edit("Told \(people[1].title) from \(people[0].title)", keeping: people) {
          try $0.tellApart(people[0].id, people[1].id)
        }
      case .reject(let ids): return try await reject(ids)
      case .notAFace(let ids):
        let (faces, owners) = try await faces(ids)
        return try await edit("Marked \(faces.count.counted("face")) as not a face", keeping: owners) {
          for face in faces { try $0.pin(face, to: nil, .notAFace) }
        }
      case .restore(let ids):
        let faces = try await faces(ids).faces.filter { $0.status == .notAFace }
        return try await edit("Brought back \(faces.count.counted("face"))") {
          for face in faces { try $0.pin(face, to: nil, .rejected) }
        }
      case .move(let ids, let destination): return try await move(ids, to: destination)
      case .cover(let id):
        let (faces, owners) = try await faces([id])
        guard let owner = owners.first else { throw Problem("the face \(id) has no person") }
        return try await edit("Chose the cover of \(owner.title)", keeping: owners) {
          let anchor = try $0.pin(faces[0], to: owner.id, .confirmed)
          try $0.set("cover = \(anchor)", for: owner.id)
        }
      case .split(let id, let parts): return try await split(group(id), parts: parts)
      case .mark(let item, let dismiss, let keep):
        let content = try await stores.catalog.read { try ItemIndex($0).entry(item).asset.content }
        return try await edit(
          keep == nil ? "Dismissed a highlight" : dismiss == nil ? "Kept a highlight" : "Trimmed a highlight"
        ) {
          if let dismiss { try $0.mark(Mark(content: content, span: dismiss, isKept: false)) }
          if let keep { try $0.mark(Mark(content: content, span: keep, isKept: true)) }
        }
      case .forget(let id): return try await Forgetter(stores: stores).forget(group(id))
      case .undo, .redo:
        let summary = try await stores.changeNames { try History(connection: $0).travel(back: correction == .undo) }
        return (correction == .undo ? "Undone: " : "Redone: ") + summary
      }
    }
  }

  private func change(_ ids: [String], _ assignment: SQL, summary: (String) -> String) async throws -> String {
    let people = try await groups(ids)
    return try await edit(
      summary(people.count == 1 ? people[0].title : people.count.counted("person", "people")), keeping: people
    ) {
      for person in people { try $0.set(assignment, for: person.id) }
    }
  }

  private func merge(_ ids: [String], confirming face: String?) async throws -> String {
    let people = try await two(ids)
    let survivor = people.first { $0.name != nil } ?? people[0]
    let others = people.filter { $0.id != survivor.id }
    let merged = others.count == 1 ? others[0].name ?? "a group" : others.count.counted("group")
    return try await edit("Merged \(merged) into \(survivor.title)") { editor in
      try editor.merge(others, into: survivor)
      for shown in people.flatMap(\.faces) where shown.id == face { try editor.pin(shown, to: survivor.id, .confirmed) }
    }
  }

  private func reject(_ ids: [String]) async throws -> String {
    let (faces, owners) = try await faces(ids)
    return try await edit(
      "Took \(faces.count.counted("face")) from \(owners.count == 1 ? owners[0].title : "their people")",
      keeping: owners
    ) {
      for face in faces {
        guard let person = face.person else { continue }
        let anchor = try $0.pin(face, to: nil, .rejected)
        try $0.exclude(anchor: anchor, from: person)
      }
    }
  }

  private func move(_ ids: [String], to destination: Correction.Destination) async throws -> String {
    let (faces, owners) = try await faces(ids)
    let (target, name): (Group?, String?) =
      switch destination {
      case .person(let id): (try await group(id), nil)
      case .newPerson(let name): (nil, try name.map(PersonName.cleaned))
      }
    let summary = "Moved \(faces.count.counted("face")) to \(target?.title ?? name ?? "a new person")"
    return try await edit(summary, keeping: owners + (target.map { [$0] } ?? [])) { editor in
      let id = try target?.id ?? editor.addPerson(named: name)
      for face in faces {
        let anchor = try editor.pin(face, to: id, .confirmed)
        if let former = face.person, former != id { try editor.exclude(anchor: anchor, from: former) }
      }
    }
  }

  private func split(_ person: Group, parts: [[String]]) async throws -> String {
    let leaving = parts.map(Set.init).map { ids in person.faces.filter { ids.contains($0.id) } }.filter { !$0.isEmpty }
    guard !leaving.isEmpty else {
      throw Problem("\(person.title) looks like one person; there is nothing to split off")
    }
    return try await edit("Split \(person.title) into \(leaving.count + 1) groups", keeping: [person]) { editor in
      var ids = [person.id]
      for faces in leaving {
        let id = try editor.addPerson(named: nil)
        for face in faces { try editor.pin(face, to: id, .inherited) }
        for other in ids { try editor.tellApart(id, other) }
        ids.append(id)
      }
    }
  }

  private func edit(
    _ summary: String, keeping people: [Group] = [], _ body: @escaping @Sendable (inout Editor) throws -> Void
  ) async throws -> String {
    try await stores.changeNames { connection in
      let contents = try History(connection: connection).record(summary) {
        var editor = Editor(connection)
        for person in people { try editor.keep(person) }
        try body(&editor)
      }
      return (summary, contents)
    }
  }

  /// Follows merges.
  private func group(_ given: String) async throws -> Group {
    let record = try await stores.names.read { try DecisionRecords($0).person(DecisionRecords($0).survivor(of: given)) }
    let id = record?.id ?? given
    let (cover, faces) = try await stores.catalog.read {
      (try PeopleIndex($0).person(id)?.cover, try FaceIndex($0).faces(where: "person = \(id)"))
    }
    guard record != nil || !faces.isEmpty else { throw Problem("there is no person \(id) any more") }
    return Group(id: id, name: record?.name, cover: cover, faces: faces)
  }

  private func groups(_ ids: [String]) async throws -> [Group] {
    var groups: [Group] = []
    for id in ids {
      let group = try await group(id)
      if !groups.contains(where: { $0.id == group.id }) { groups.append(group) }
    }
    return groups
  }

  private func two(_ ids: [String]) async throws -> [Group] {
    let people = try await groups(ids)
    guard people.count >= 2 else { throw Problem("these are one person already") }
    return people
  }

  /// With the people whom they now belong to.
  private func faces(_ ids: [String]) async throws -> (faces: [CatalogFace], owners: [Group]) {
    let faces = try await stores.catalog.read { try FaceIndex($0).faces(where: "face.id IN \(list: ids)") }
    if let unknown = Set(ids).subtracting(faces.map(\.id)).min() {
      throw Problem("there is no face with the ID “\(unknown)”")
    }
    return (faces, try await groups(faces.compactMap(\.person).unique))
  }
}
