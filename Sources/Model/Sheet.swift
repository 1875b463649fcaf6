import Basics

/// An unnamed group that may be a certain person.
package struct Suggestion: Equatable, Sendable {
  /// What speaks for a suggestion, besides the likeness.
  package enum Sign: Equatable, Sendable {
    /// The user or a tag has said that the person is in the photo.
    case saidPresent
    /// It shows a baby at a time when the person was one.
    case baby
    case rightAge
    case sameOccasion
    /// Someone who is often with the person is in the photo.
    case usualCompany
  }

  /// At this chance or more, a yes is what to expect.
  private static let usefulChance = 0.45
  private static let longShotChance = 0.03

  package let person: PersonID
  package let group: PersonID
  /// The group's faces, starting with the clearest.
  package let faces: [FaceID]
  package let similarity: Double
  /// A rough chance that the group is the person, from 0 to 1.
  package let chance: Double
  package let signs: [Sign]

  package init(person: PersonID, group: PersonID, faces: [FaceID], similarity: Double, chance: Double, signs: [Sign]) {
    self.person = person
    self.group = group
    self.faces = faces
    self.similarity = similarity
    self.chance = chance
    self.signs = signs
  }

  package var isUseful: Bool { chance >= Self.usefulChance }
  package var isLongShot: Bool { chance < Self.longShotChance }
  package var outlook: String { isUseful ? "likely" : isLongShot ? "long shot" : "possible" }
}

/// Faces that the user judges at a glance, and answers with one key.
package struct Sheet: Equatable, Sendable {
  package enum Topic: Hashable, Sendable {
    /// Unnamed groups that may be this person.
    case more(PersonID)
    /// Faces that joined this person by likeness, and that the user has not looked at.
    case joined(PersonID)
    /// Faces of two people who look alike, which may be with the wrong one.
    case between(PersonID, PersonID)

    package var people: [PersonID] {
      switch self {
      case .more(let person), .joined(let person): [person]
      case .between(let one, let other): [one, other]
      }
    }
  }

  package struct Entry: Equatable, Identifiable, Sendable {
    /// The face to show. For a suggestion, it stands for its whole group.
    package let face: Face
    package let suggestion: Suggestion?

    package init(face: Face, suggestion: Suggestion?) {
      self.face = face
      self.suggestion = suggestion
    }

    package var id: FaceID { face.id }
    package var faces: [FaceID] { suggestion?.faces ?? [face.id] }
  }

  /// A person can judge about this many faces at a glance.
  package static let size = 12

  package let topic: Topic
  /// The people of the topic, each with some of their own faces. Those that best match the entries come first.
  package let subjects: [Subject]
  package let entries: [Entry]
  /// Whether an answer is likely to change something.
  package let isWorthwhile: Bool

  package struct Subject: Equatable, Sendable {
    package let person: Person
    package let references: [Face]

    package init(person: Person, references: [Face]) {
      self.person = person
      self.references = references
    }
  }

  package init(topic: Topic, subjects: [Subject], entries: [Entry], isWorthwhile: Bool) {
    self.topic = topic
    self.subjects = subjects
    self.entries = entries
    self.isWorthwhile = isWorthwhile
  }

  package var longShotCount: Int { entries.count { $0.suggestion?.isLongShot == true } }

  /// Returns the answer that gives each entry to its owner, who is one of the subjects or nobody.
  package func answer(owners: [PersonID?]) -> Correction {
    .answer(
      topic,
      zip(entries, owners).map { entry, owner in
        Verdict(
          faces: entry.faces, group: entry.suggestion?.group ?? entry.face.person, wasNamed: entry.face.name != nil,
          owner: owner)
      })
  }
}

/// The user's answer about one entry of a sheet.
package struct Verdict: Equatable, Sendable {
  /// The first of these faces is the one that the user saw.
  package let faces: [FaceID]
  /// The person whom the faces were with when the sheet was made.
  package let group: PersonID?
  package let wasNamed: Bool
  /// The person whom they show, or nil if it is none of those that the sheet asks about.
  package let owner: PersonID?
}
