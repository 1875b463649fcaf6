import Basics

/// One face in a photo, or one stay of a person in a video.
package struct Face: Equatable, Identifiable, Sendable {
  /// How the user added a face that the analysis missed.
  package enum Addition: String, CaseIterable, Sendable {
    case drawn
    /// The person is somewhere in the photo, and the box covers all of it.
    case present
  }

  package var id: FaceID
  /// The face's person, or nil until it has been grouped.
  package var person: PersonID?
  package var name: String?
  package var item: Item
  /// Where the face is in the upright picture.
  package var box: Box
  /// For a face in a video, the time of the frame that `box` refers to.
  package var time: Double?
  package var span: ClosedRange<Double>?
  /// Whether the user has confirmed this particular face.
  package var isConfirmed = false
  package var addition: Addition?
  /// The birth date of the face's person.
  package var born: BirthDate?
  /// How many faces the face's person has.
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

extension [Face] {
  /// The names of these faces' people, in order and each once. A name comes with the person's age, where that is known.
  package var namesWithAges: [String] {
    var seen: Set<PersonID?> = []
    return filter { seen.insert($0.person).inserted }.compactMap { face in
      face.name.map { name in face.age.map { "\(name), \($0)" } ?? name }
    }
  }

  /// How many people without a name these faces show.
  package var unnamedCount: Int { Set(filter { $0.name == nil }.map(\.person)).count }
}

/// Which faces to list, and in what order.
package enum FaceList: Hashable, Sendable {
  case newestFirst(person: PersonID)
  /// The faces that are most likely to be mistakes come first.
  case leastCertainFirst(person: PersonID)
  /// The best face of each year, the earliest first.
  case growingUp(person: PersonID)
  case these([FaceID])
  /// The faces of which the user has said that they are not faces.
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
