import Basics
import Decisions
import Model

extension Corrector {
  /// Applies the answers to a sheet. They go by faces, since a grouping may have changed the groups since it was made.
  func answer(_ topic: Sheet.Topic, with verdicts: [Verdict]) async throws -> String {
    var subjects: [PersonFaces] = []
    for id in topic.people { subjects.append(try await group(id, onlyToKeep: true)) }
    guard subjects.map(\.id) == topic.people else { throw Problem("these people have changed; open the sheet again") }
    let answers = try await locate(verdicts)
    let accepted = answers.filter { $0.verdict.owner != nil }.flatMap(\.faces).count
    let refused = answers.flatMap(\.faces).count - accepted
    switch topic {
    case .more:
      let name = subjects[0].name ?? "this person"
      let summary =
        accepted == 0
        ? "Ruled out \(refused.counted("face")) for \(name)"
        : "Added \(accepted.counted("face")) to \(name)" + (refused == 0 ? "" : ", and ruled out \(refused.grouped)")
      return try await addMore(to: subjects[0], answers, summary: summary)
    case .joined:
      let taken = refused == 0 ? "" : ", and took \(refused.grouped) away"
      return try await edit("Checked \((accepted + refused).counted("face")) of \(subjects[0].title)\(taken)") {
        for (verdict, faces) in answers { try $0.give(faces, to: verdict.owner, .inherited, among: topic.people) }
      }
    case .between:
      let names = "\(subjects[0].title) and \(subjects[1].title)"
      return try await edit("Sorted \((accepted + refused).counted("face")) between \(names)") {
        for (verdict, faces) in answers { try $0.give(faces, to: verdict.owner, .confirmed, among: topic.people) }
      }
    }
  }

  func tellApart(_ id: PersonID, from otherIDs: [PersonID]) async throws -> String {
    let people = try await groups([id] + otherIDs)
    let (person, others) = (people[0], people.dropFirst())
    guard !others.isEmpty, others.count == Set(otherIDs).count else {
      throw Problem("\(person.title) is named twice, and cannot be apart from themselves")
    }
    func title(_ group: PersonFaces) -> String { group.name ?? "the group of \(group.faces.count.counted("face"))" }
    let subject = others.count == 1 ? "\(title(people[1])) is" : "\(others.count.counted("group")) are"
    let summary = "Noted that \(subject) not \(person.name ?? "the person in \(title(person))"); they stay apart"
    return try await edit(summary, keeping: person.name == nil ? [person] : []) { editor in
      for other in others { try editor.ruleOut(other, for: person.id) }
    }
  }

  private typealias Answer = (verdict: Verdict, faces: [LocatedFace])

  /// Returns the faces of each verdict, without those that are gone or that the user has decided about meanwhile.
  private func locate(_ verdicts: [Verdict]) async throws -> [Answer] {
    let named = try await stores.decisions.read { Set(try $0.allPeople().filter { $0.name != nil }.map(\.id)) }
    return try await stores.catalog.read { tables in
      try verdicts.map { verdict in
        let open = try tables.faces.faces(verdict.faces).filter { face in
          guard let person = face.anchoredTo else { return face.status == nil || face.status == .rejected }
          return (person == verdict.group && verdict.wasNamed) || face.status == .joined || !named.contains(person)
        }
        return (verdict, open)
      }
    }
  }

  private func addMore(to person: PersonFaces, _ answers: [Answer], summary: String) async throws -> String {
    // A group that is still as it was is merged or told apart as a whole, with all that was decided about it.
    var whole: [PersonID: PersonFaces] = [:]
    for (verdict, faces) in answers {
      guard let id = verdict.group, faces.first?.person == id else { continue }
      let group = try await group(id)
      if Set(group.faces.map(\.id)) == Set(faces.map(\.id)), id != person.id { whole[id] = group }
    }
    let accepted = answers.filter { $0.verdict.owner != nil }
    return try await edit(summary, keeping: person.name == nil ? [person] : []) { [whole] editor in
      if !accepted.isEmpty {
        try editor.merge(accepted.compactMap { $0.verdict.group.flatMap { whole[$0] } }, into: person)
      }
      for (verdict, faces) in answers {
        let group = verdict.group.flatMap { whole[$0] }
        if let group, verdict.owner == nil { try editor.ruleOut(group, for: person.id) }
        if group == nil { try editor.give(faces, to: verdict.owner, .inherited, among: [person.id]) }
        guard verdict.owner != nil, let seen = faces.first(where: { $0.id == verdict.faces[0] }) else { continue }
        try editor.anchorFace(seen, to: person.id, .confirmed)
      }
    }
  }
}
