import Basics

/// Something that the user decides. People and faces are given by ID. Every correction except `forget` can be undone.
package enum Correction: Equatable, Sendable {
  package enum Destination: Equatable, Sendable {
    case person(PersonID)
    case newPerson(name: String?)
  }

  /// Names a person. If someone else already has that name, the two stay separate people.
  case name(person: PersonID, String)
  case unname([PersonID])
  /// Merges people. The first who has a name survives, or the first of all if none has one.
  case merge([PersonID])
  case setHidden([PersonID], Bool)
  case setFavourite([PersonID], Bool)
  case setBorn(person: PersonID, BirthDate?)
  /// Says that these faces are not the person whom they are grouped with.
  case reject(faces: [FaceID])
  case notAFace([FaceID])
  /// Reverses `notAFace`.
  case restore(faces: [FaceID])
  case move(faces: [FaceID], to: Destination)
  /// Adds a face that the analysis missed. The box is in the upright photo. Without a box, the person is just said to
  /// be in the photo.
  case addFace(item: ItemID, box: Box?, to: Destination)
  case cover(face: FaceID)
  /// Splits a person. Each part becomes a new person.
  case split(person: PersonID, parts: [[FaceID]])
  /// Answers a whole sheet.
  case answer(Sheet.Topic, [Verdict])
  /// Says that these groups are not this person.
  case apart(person: PersonID, from: [PersonID])
  /// Dismisses one part of a video, keeps another, or both. Trimming a highlight does both.
  case mark(item: ItemID, dismiss: Range<Double>?, keep: Range<Double>?)
  case redate(ItemSet, DateChange)
  case pick(ItemSet, PickChange)
  case album(AlbumChange)
  /// Renames a trip. With nil, it is named for where it went again.
  case nameTrip(Trip, String?)
  /// Makes an item the best of its stack.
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

/// The error for a names store that cannot be read.
package struct DamagedNames: Error, Equatable, CustomStringConvertible {
  package let problem: String
  /// The date of the newest backup that is intact, if there is one.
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
