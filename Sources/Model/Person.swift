import Basics

/// A group of faces, with what the user has said about it. It is a guess, never a verified identity.
package struct Person: Equatable, Identifiable, Sendable {
  package var id: PersonID
  package var name: String?
  package var faces: Int
  package var photos: Int
  package var videos: Int
  package var isHidden: Bool
  package var isFavourite: Bool
  /// The face that represents the person.
  package var cover: FaceID
  package var born: BirthDate?
  /// Whether the person was seen only once, in the background or in one crowd. Such people are listed under Others.
  package var isStranger = false

  package init(
    id: PersonID, name: String?, faces: Int, photos: Int, videos: Int = 0, isHidden: Bool = false,
    isFavourite: Bool = false, cover: FaceID
  ) {
    self.id = id
    self.name = name
    self.faces = faces
    self.photos = photos
    self.videos = videos
    self.isHidden = isHidden
    self.isFavourite = isFavourite
    self.cover = cover
  }

  /// The person's name for use in a sentence, or a phrase if they have none.
  package var title: String { name ?? "an unnamed person" }

  package var counts: String {
    let parts = [photos > 0 ? photos.counted("photo") : nil, videos > 0 ? videos.counted("video") : nil]
    return parts.compactMap { $0 }.joined(separator: " · ")
  }
}

/// In which years a person is seen, and with whom.
package struct Profile: Equatable, Sendable {
  package var years: [Int]
  /// The people seen with this person, the most frequent first. Their `photos` counts the items that they share.
  package var companions: [Person]
  /// How many faces have joined the named person by likeness, and have not been checked.
  package var joinedCount: Int

  package init(years: [Int] = [], companions: [Person] = [], joinedCount: Int = 0) {
    self.years = years
    self.companions = companions
    self.joinedCount = joinedCount
  }
}

/// The start of the People screen's list. Favourites come first, then named people, and then the rest by how often they
/// are seen.
package struct PeopleList: Equatable, Sendable {
  package enum Circle: Hashable, Sendable {
    /// These are the three lists of the People screen. Everyone is in exactly one.
    case main, others, hidden
    /// Those of these people who are not hidden.
    case these([PersonID])
  }

  package struct Headcount: Equatable, Sendable {
    package var main: Int
    package var others: Int
    package var hidden: Int
    /// The size of the circle that was asked for, if that is `these`.
    package var these = 0

    package init(main: Int, others: Int, hidden: Int) {
      self.main = main
      self.others = others
      self.hidden = hidden
    }

    package subscript(circle: Circle) -> Int {
      switch circle {
      case .main: main
      case .others: others
      case .hidden: hidden
      case .these: these
      }
    }
  }

  package var people: [Person]
  package var headcount: Headcount
  /// The faces that are shown on the tile for Others.
  package var crowd: [FaceID]

  package init(people: [Person], headcount: Headcount, crowd: [FaceID]) {
    self.people = people
    self.headcount = headcount
    self.crowd = crowd
  }
}
