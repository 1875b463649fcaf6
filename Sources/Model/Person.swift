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
  /// The ID of the face that stands for the person.
  package var cover: FaceID
  package var born: BirthDate?
  /// Seen once, in the background or in one crowd, and so folded away among the others.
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

  /// For a sentence.
  package var title: String { name ?? "an unnamed person" }

  package var counts: String {
    let parts = [photos > 0 ? photos.counted("photo") : nil, videos > 0 ? videos.counted("video") : nil]
    return parts.compactMap { $0 }.joined(separator: " · ")
  }
}

/// When a person is seen, and with whom.
package struct Profile: Equatable, Sendable {
  package var years: [Int]
  /// The most frequent first. `photos` counts the items that they share.
  package var companions: [Person]

  package init(years: [Int] = [], companions: [Person] = []) {
    self.years = years
    self.companions = companions
  }
}

/// The first people in the order of the People screen: favourites, the named, then by how often they are seen.
package struct PeopleList: Equatable, Sendable {
  /// Everyone is in exactly one.
  package enum Circle: Sendable { case main, others, hidden }

  package struct Headcount: Equatable, Sendable {
    package var main: Int
    package var others: Int
    package var hidden: Int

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
      }
    }
  }

  package var people: [Person]
  package var headcount: Headcount
  /// The face that stands for all the others.
  package var firstOfOthers: FaceID?

  package init(people: [Person], headcount: Headcount, firstOfOthers: FaceID?) {
    self.people = people
    self.headcount = headcount
    self.firstOfOthers = firstOfOthers
  }
}
