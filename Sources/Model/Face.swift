import Basics

/// One face in a photo, or one stay of a person in a video.
package struct Face: Equatable, Identifiable, Sendable {
  /// How the user added one that the analysis missed.
  package enum Addition: String, CaseIterable, Sendable {
    case drawn
    /// The person is somewhere in the photo, and the box is the whole of it.
    case present
  }

  package var id: FaceID
  /// Nil until the face is grouped.
  package var person: PersonID?
  package var name: String?
  package var item: Item
  /// In the upright picture.
  package var box: Box
  /// In a video: the moment that `box` is from.
  package var time: Double?
  package var span: ClosedRange<Double>?
  /// Whether the user has vouched for this very face.
  package var isConfirmed = false
  package var addition: Addition?
  /// Of its person.
  package var born: BirthDate?
  /// How many faces its person has.
  package var groupSize = 1

  package init(id: FaceID, person: PersonID?, name: String?, item: Item, box: Box) {
    self.id = id
    self.person = person
    self.name = name
    self.item = item
    self.box = box
  }

  /// How old the person was, in words.
  package var age: String? { item.attested.flatMap { born?.age(at: $0) } }
}

/// Which faces to list, and in what order.
package enum FaceList: Hashable, Sendable {
  case newestFirst(person: PersonID)
  /// Where the mistakes are.
  case leastCertainFirst(person: PersonID)
  /// The best face of each year, the earliest first.
  case growingUp(person: PersonID)
  /// A few that show the person over the years, the most telling first.
  case sample(person: PersonID)
  /// Those that the user marked as not a face.
  case suppressed
}

/// A face in a file that need not be in the library, with the person it resembles.
package struct Match: Sendable {
  package var path: BytePath
  package var box: Box
  package var person: Person?
  package var similarity: Double

  package init(path: BytePath, box: Box, person: Person?, similarity: Double) {
    self.path = path
    self.box = box
    self.person = person
    self.similarity = similarity
  }
}
