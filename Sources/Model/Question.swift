/// "Is this Anna?", or "Are these two the same person?"
package struct Question: Equatable, Sendable {
  /// The one with a name, if either has one.
  package var person: Person
  package var candidate: Person
  /// The candidate's cover, with its photo.
  package var face: Face
  package var similarity: Double
  /// False for a long shot: a yes is unlikely, or would only join two strangers.
  package var isUseful: Bool

  package init(person: Person, candidate: Person, face: Face, similarity: Double, isUseful: Bool) {
    self.person = person
    self.candidate = candidate
    self.face = face
    self.similarity = similarity
    self.isUseful = isUseful
  }

  package var id: Set<PersonID> { [person.id, candidate.id] }

  package var text: String {
    person.name.flatMap { candidate.name == nil ? "Is this \($0)?" : nil } ?? "Are these two the same person?"
  }

  package func answer(isSame: Bool) -> Correction {
    .answer(person: person.id, candidate: candidate.id, face: face.id, isSame: isSame)
  }
}

package struct QuestionQueue: Equatable, Sendable {
  /// The best first.
  package var questions: [Question]
  /// How many there are, whether they were asked for or not.
  package var longShotCount: Int

  package init(questions: [Question], longShotCount: Int) {
    self.questions = questions
    self.longShotCount = longShotCount
  }
}
