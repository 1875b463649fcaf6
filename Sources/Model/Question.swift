import Basics

/// "Is this Anna?", or "Are these two the same person?"
package struct Question: Equatable, Sendable {
  /// The one with a name, if either has one.
  package var person: Person
  package var candidate: Person
  /// The candidate's cover, with its photo.
  package var face: Face

  package init(person: Person, candidate: Person, face: Face) {
    self.person = person
    self.candidate = candidate
    self.face = face
  }

  package var id: Set<PersonID> { [person.id, candidate.id] }

  package var text: String {
    person.name.flatMap { candidate.name == nil ? "Is this \($0)?" : nil } ?? "Are these two the same person?"
  }

  package func answer(isSame: Bool) -> Correction {
    .answer(person: person.id, candidate: candidate.id, face: face.id, isSame: isSame)
  }
}
