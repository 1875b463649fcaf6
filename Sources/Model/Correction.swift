import Basics

/// Something that the user decides. People and faces are given by ID. Each but `forget` can be undone.
package enum Correction: Equatable, Sendable {
  package enum Destination: Equatable, Sendable {
    case person(PersonID)
    case newPerson(name: String?)
  }

  /// A name that someone else has makes a namesake.
  case name(person: PersonID, String)
  case unname([PersonID])
  /// The first with a name goes on, or else the first.
  case merge([PersonID])
  case setHidden([PersonID], Bool)
  case setFavourite([PersonID], Bool)
  case setBorn(person: PersonID, BirthDate?)
  /// Not this person.
  case reject(faces: [FaceID])
  case notAFace([FaceID])
  /// Takes back `notAFace`.
  case restore(faces: [FaceID])
  case move(faces: [FaceID], to: Destination)
  /// The box is in the upright photo. Without one, the person is somewhere in it.
  case addFace(item: ItemID, box: Box?, to: Destination)
  case cover(face: FaceID)
  /// Each part leaves the person, and becomes one of its own.
  case split(person: PersonID, parts: [[FaceID]])
  /// `face` is the candidate's that the user was shown.
  case answer(person: PersonID, candidate: PersonID, face: FaceID, isSame: Bool)
  /// Dismisses one part of a video and keeps another. To trim a highlight is to do both.
  case mark(item: ItemID, dismiss: Range<Double>?, keep: Range<Double>?)
  case redate(ItemSet, DateChange)
  case pick(ItemSet, PickChange)
  case album(AlbumChange)
  /// Both are about the stack that the item is in.
  case chooseBest(ItemID)
  case takeApart(stackOf: ItemID)
  case forget(person: PersonID)
  case undo
  case redo

  package static let forgetWarning = [
    "The name leaves the store and its backups, and the vectors and crops of their faces are erased. Those faces stay "
      + "suppressed, without a name. This cannot be undone, and it clears the undo history.",
    "Your photos are not touched, and new photos of them may form a new, unnamed group.",
  ]
}

/// The names store cannot be read.
package struct DamagedNames: Error, Equatable, CustomStringConvertible {
  package let problem: String
  /// The day of the newest sound backup.
  package let backup: String?

  package init(problem: String, backup: String?) {
    self.problem = problem
    self.backup = backup
  }

  package var description: String {
    problem
      + (backup.map { ". There is a backup from \($0)" } ?? ". There is no backup; move the file away to start afresh")
  }
}
