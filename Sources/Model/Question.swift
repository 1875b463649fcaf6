/// A question in Review, such as “Is this Anna?” or “Are these two the same person?”
package struct Question: Equatable, Sendable {
  /// The person who has a name, if either of the two has one.
  package var person: Person
  package var candidate: Person
  /// The candidate's cover face, with its photo.
  package var face: Face
  package var similarity: Double
  /// Whether the question is worth asking. It is not for a long shot, where a yes is unlikely or would only join two
  /// strangers.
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

/// The questions that are waiting in Review.
package struct QuestionQueue: Equatable, Sendable {
  /// The questions, starting with the most useful.
  package var questions: [Question]
  /// How many long shots there are, even if `questions` leaves them out.
  package var longShotCount: Int

  package init(questions: [Question], longShotCount: Int) {
    self.questions = questions
    self.longShotCount = longShotCount
  }
}
