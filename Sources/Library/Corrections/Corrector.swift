import Basics
import Decisions
import Indexing
import Model

/// Turns a correction into one step in `names.sqlite`, and shows it in the catalog at once.
struct Corrector {
  /// The person whom a face is given to.
  enum Target: Sendable {
    case known(PersonFaces)
    case new(name: String?)

    var title: String {
      switch self {
      case .known(let person): person.title
      case .new(let name): name ?? "a new person"
      }
    }

    func establish(in editor: inout Editor) throws -> PersonID {
      switch self {
      case .known(let person):
        try editor.keep(person)
        return person.id
      case .new(let name): return try editor.addPerson(named: name)
      }
    }
  }

  let stores: Stores
  let forgetter: Forgetter
  let lock: EditLock
  let now: LocalTime?

  /// Returns what was done, as a sentence.
  func apply(_ correction: Correction) async throws -> String {
    switch correction {
    case .name(let id, let text): try await name(id, text)
    case .unname(let ids):
      try await change(ids, summary: { "Removed the name of \($0)" }, with: { try $0.removeName(of: $1) })
    case .setHidden(let ids, let isHidden): try await setHidden(ids, isHidden)
    case .setFavourite(let ids, let isFavourite): try await setFavourite(ids, isFavourite)
    case .setBorn(let id, let date): try await setBorn(date, for: group(id))
    case .merge(let ids): try await merge(ids)
    case .answer(let topic, let verdicts): try await answer(topic, with: verdicts)
    case .apart(let person, let others): try await tellApart(person, from: others)
    case .reject(let ids): try await reject(ids)
    case .notAFace(let ids): try await suppress(ids)
    case .restore(let ids): try await restore(ids)
    case .move(let ids, let destination): try await move(ids, to: destination)
    case .addFace(let item, let box, let destination): try await addFace(in: item, box: box, to: destination)
    case .cover(let id): try await chooseCover(id)
    case .split(let id, let parts): try await split(group(id), parts: parts)
    case .mark(let item, let dismiss, let keep): try await mark(item, dismissing: dismiss, keeping: keep)
    case .redate(let subject, let change): try await redate(subject, change)
    case .pick(let set, let change): try await pick(set, change)
    case .album(let change): try await changeAlbum(change)
    case .nameTrip(let trip, let text): try await name(trip, text)
    case .chooseBest(let item): try await chooseBest(item)
    case .takeApart(let item): try await takeApart(stackOf: item)
    case .forget(let id): try await forgetter.forget(group(id), holding: lock)
    case .undo: try await stores.mirror.change(holding: lock) { "Undone: \(try $0.undo())" }
    case .redo: try await stores.mirror.change(holding: lock) { "Redone: \(try $0.redo())" }
    }
  }

  private func name(_ id: PersonID, _ text: String) async throws -> String {
    let name = try PersonName.cleaned(text)
    let person = try await group(id)
    let summary = person.name.map { "Renamed \($0) to \(name)" } ?? "Named \(name)"
    return try await edit(summary, keeping: [person]) {
      if person.name == nil { try $0.acceptJoined(of: person.id) }
      try $0.name(person.id, name)
    }
  }

  private func name(_ trip: Trip, _ text: String?) async throws -> String {
    let name = try text.map(PersonName.cleaned)
    guard name != nil || trip.isRenamed else { throw Problem("the trip \(trip.title) was not renamed") }
    let summary = name.map { "Renamed the trip \(trip.title) to \($0)" } ?? "Removed the name of the trip \(trip.title)"
    return try await edit(summary) { try $0.nameTrip(during: trip.span, name) }
  }

  private func setHidden(_ ids: [PersonID], _ isHidden: Bool) async throws -> String {
    try await change(
      ids, summary: { isHidden ? "Hid \($0)" : "Showing \($0) again" }, with: { try $0.setHidden(isHidden, for: $1) })
  }

  private func setFavourite(_ ids: [PersonID], _ isFavourite: Bool) async throws -> String {
    try await change(
      ids, summary: { isFavourite ? "Added \($0) to the favourites" : "Took \($0) from the favourites" },
      with: { try $0.setFavourite(isFavourite, for: $1) })
  }

  private func setBorn(_ date: BirthDate?, for person: PersonFaces) async throws -> String {
    if let date, let now, date.start > now { throw Problem("\(date) is in the future") }
    // Faces from before the birth are not anchored now, so that those that were only guessed can leave the group.
    let possible = person.faces.filter { !$0.isFromBefore(date) }
    let kept = PersonFaces(id: person.id, name: person.name, cover: person.cover, faces: possible)
    let summary = date.map { "Set the birth date of \(person.title) to \($0)" }
    let done = try await edit(summary ?? "Removed the birth date of \(person.title)", keeping: [kept]) {
      try $0.setBorn(date, for: person.id)
    }
    let earlier = person.faces.count { $0.anchoredTo != nil && $0.isFromBefore(date) }
    return earlier == 0 ? done : "\(done); check \(earlier.counted("face")) from before then"
  }

  private func change(
    _ ids: [PersonID], summary: (String) -> String, with body: @escaping @Sendable (Editor, PersonID) throws -> Void
  ) async throws -> String {
    let people = try await groups(ids)
    let who = people.count == 1 ? people[0].title : people.count.counted("person", "people")
    return try await edit(summary(who), keeping: people) { editor in
      for person in people { try body(editor, person.id) }
    }
  }

  private func suppress(_ ids: [FaceID]) async throws -> String {
    let (faces, owners) = try await faces(ids)
    return try await edit("Marked \(faces.count.counted("face")) as not a face", keeping: owners) {
      for face in faces where face.addition != nil { try $0.removeAdded(face) }
      for face in faces where face.addition == nil { try $0.anchorFace(face, to: nil, .notAFace) }
    }
  }

  private func restore(_ ids: [FaceID]) async throws -> String {
    let faces = try await faces(ids).faces.filter { $0.status == .notAFace }
    return try await edit("Brought back \(faces.count.counted("face"))") {
      for face in faces { try $0.anchorFace(face, to: nil, .rejected) }
    }
  }

  private func chooseCover(_ id: FaceID) async throws -> String {
    let (faces, owners) = try await faces([id])
    guard let owner = owners.first else { throw Problem("the face \(id) has no person") }
    return try await edit("Chose the cover of \(owner.title)", keeping: owners) {
      let anchor = try $0.anchorFace(faces[0], to: owner.id, .confirmed)
      try $0.setCover(anchor, for: owner.id)
    }
  }

  private func mark(_ item: ItemID, dismissing dismissed: Range<Double>?, keeping kept: Range<Double>?) async throws
    -> String
  {
    let content = try await stores.catalog.read { try $0.items.entry(item).asset.content }
    let verb = kept == nil ? "Dismissed" : dismissed == nil ? "Kept" : "Trimmed"
    return try await edit("\(verb) a highlight") {
      if let dismissed { try $0.mark(Mark(content: content, span: dismissed, isKept: false)) }
      if let kept { try $0.mark(Mark(content: content, span: kept, isKept: true)) }
    }
  }

  private func merge(_ ids: [PersonID]) async throws -> String {
    let people = try await groups(ids)
    guard people.count >= 2 else { throw Problem("these are one person already") }
    let survivor = people.first { $0.name != nil } ?? people[0]
    let others = people.filter { $0.id != survivor.id }
    let merged = others.count == 1 ? others[0].name ?? "a group" : others.count.counted("group")
    let summary =
      survivor.name.map { "Merged \(merged) into \($0)" }
      ?? "Merged \(people.count) groups into one, without a name yet"
    return try await edit(summary) { try $0.merge(others, into: survivor) }
  }

  private func reject(_ ids: [FaceID]) async throws -> String {
    let (faces, owners) = try await faces(ids)
    return try await edit(
      "Took \(faces.count.counted("face")) from \(owners.count == 1 ? owners[0].title : "their people")",
      keeping: owners
    ) {
      for face in faces where face.addition != nil { try $0.removeAdded(face) }
      for face in faces where face.addition == nil {
        guard let person = face.person else { continue }
        let anchor = try $0.anchorFace(face, to: nil, .rejected)
        try $0.exclude(anchor: anchor, from: person)
      }
    }
  }

  func move(_ ids: [FaceID], to destination: Correction.Destination) async throws -> String {
    let (faces, owners) = try await faces(ids)
    let target = try await target(destination)
    return try await edit("Moved \(faces.count.counted("face")) to \(target.title)", keeping: owners) { editor in
      let id = try target.establish(in: &editor)
      for face in faces {
        let anchor = try editor.anchorFace(face, to: id, .confirmed)
        if let former = face.person, former != id { try editor.exclude(anchor: anchor, from: former) }
      }
    }
  }

  private func split(_ person: PersonFaces, parts: [[FaceID]]) async throws -> String {
    let leaving = parts.map(Set.init).map { ids in person.faces.filter { ids.contains($0.id) } }.filter { !$0.isEmpty }
    guard !leaving.isEmpty else {
      throw Problem("\(person.title) looks like one person; there is nothing to split off")
    }
    return try await edit("Split \(person.title) into \(leaving.count + 1) groups", keeping: [person]) { editor in
      var ids = [person.id]
      for faces in leaving {
        let id = try editor.addPerson(named: nil)
        for face in faces { try editor.anchorFace(face, to: id, .inherited) }
        for other in ids { try editor.tellApart(id, other) }
        ids.append(id)
      }
    }
  }

  func edit(
    _ summary: String, keeping people: [PersonFaces] = [], _ body: @escaping @Sendable (inout Editor) throws -> Void
  ) async throws -> String {
    try await stores.mirror.change(undoableAs: summary, holding: lock) { editor in
      for person in people { try editor.keep(person) }
      try body(&editor)
    }
    return summary
  }

  func target(_ destination: Correction.Destination) async throws -> Target {
    switch destination {
    case .person(let id): .known(try await group(id))
    case .newPerson(let text): .new(name: try text.map(PersonName.cleaned))
    }
  }

  /// Returns a person with their faces. If they were merged, it returns the person whom they were merged into.
  /// - Parameter onlyToKeep: Whether the faces that are anchored already may be left out, which is faster.
  func group(_ given: PersonID, onlyToKeep: Bool = false) async throws -> PersonFaces {
    let record = try await stores.decisions.read { try $0.person($0.survivor(of: given)) }
    let id = record?.id ?? given
    let (cover, faces) = try await stores.catalog.read {
      (try $0.people.clearCover(of: id), try onlyToKeep ? $0.faces.unanchoredFaces(of: id) : $0.faces.faces(of: id))
    }
    guard record != nil || !faces.isEmpty else { throw Problem("there is no person \(id) any more") }
    return PersonFaces(id: id, name: record?.name, cover: cover, faces: faces)
  }

  func groups(_ ids: [PersonID]) async throws -> [PersonFaces] {
    var groups: [PersonFaces] = []
    var seen: Set<PersonID> = []
    for id in ids {
      let group = try await group(id)
      if seen.insert(group.id).inserted { groups.append(group) }
    }
    return groups
  }

  /// Returns the faces, and the people whom they now belong to.
  private func faces(_ ids: [FaceID]) async throws -> (faces: [LocatedFace], owners: [PersonFaces]) {
    let faces = try await stores.catalog.read { try $0.faces.faces(ids) }
    if let unknown = Set(ids).subtracting(faces.map(\.id)).min() {
      throw Problem("there is no face with the ID “\(unknown)”")
    }
    return (faces, try await groups(faces.compactMap(\.person).unique))
  }
}
