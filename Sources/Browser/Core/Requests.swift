import Basics
import Model

struct PeopleRequest: Request {
  let circle: PeopleList.Circle
  let limit: Int

  func reply(from library: any LibraryReader) async throws -> PeopleList {
    try await library.people(in: circle, limit: limit)
  }
}

struct PersonRequest: Request {
  let person: PersonID

  func reply(from library: any LibraryReader) async throws -> Person? {
    try await library.person(person)
  }
}

struct NamesRequest: Request {
  func reply(from library: any LibraryReader) async throws -> [Person] {
    try await library.namedPeople()
  }
}

struct ProfileRequest: Request {
  let person: PersonID

  func reply(from library: any LibraryReader) async throws -> Profile {
    try await library.profile(of: person)
  }
}

struct FacesRequest: Request {
  let list: FaceList
  let range: Range<Int>

  func reply(from library: any LibraryReader) async throws -> Window<Face> {
    try await library.faces(list, range: range)
  }
}

struct FacesInItemRequest: Request {
  let item: ItemID

  func reply(from library: any LibraryReader) async throws -> [Face] {
    try await library.faces(in: item)
  }
}

struct SplitRequest: Request {
  let person: PersonID
  var pace: Pace { .slow }

  func reply(from library: any LibraryReader) async throws -> [[FaceID]] {
    try await library.proposedSplit(of: person)
  }
}

struct QuestionsRequest: Request {
  let limit: Int
  let withLongShots: Bool
  var pace: Pace { .slow }

  func reply(from library: any LibraryReader) async throws -> QuestionQueue {
    try await library.questionQueue(limit: limit, withLongShots: withLongShots)
  }
}

struct SectionsRequest: Request {
  let listing: Listing

  func reply(from library: any LibraryReader) async throws -> [Listing.Section] {
    try await library.sections(of: listing)
  }
}

struct ItemsRequest: Request {
  let listing: Listing
  let stretch: Listing.Stretch

  func reply(from library: any LibraryReader) async throws -> [Item] {
    try await library.items(of: listing, stretch)
  }
}

struct RankingRequest: Request {
  let listing: Listing
  var pace: Pace { .slow }

  func reply(from library: any LibraryReader) async throws -> Ranking {
    try await library.ranking(of: listing)
  }
}

struct ReadingRequest: Request {
  let query: Query

  func reply(from library: any LibraryReader) async throws -> QueryReading {
    try await library.reading(of: query)
  }
}

/// A failure is a reply, so that the page can show it in the place of results.
struct MatchesRequest: Request {
  let query: Query

  var pace: Pace { .model }

  func reply(from library: any LibraryReader) async -> Result<SceneMatches?, Problem> {
    do {
      return .success(try await library.matches(of: query))
    } catch {
      return .failure(Problem("\(error)"))
    }
  }
}

struct MomentsRequest: Request {
  let item: ItemID
  let description: String

  var pace: Pace { .model }

  func reply(from library: any LibraryReader) async -> Result<[FoundMoment], Problem> {
    do {
      return .success(try await library.moments(in: item, showing: description))
    } catch {
      return .failure(Problem("\(error)"))
    }
  }
}

struct VocabularyRequest: Request {
  var pace: Pace { .slow }

  func reply(from library: any LibraryReader) async throws -> Vocabulary {
    try await library.vocabulary()
  }
}

struct AreasRequest: Request {
  let area: Area
  var pace: Pace { .slow }

  func reply(from library: any LibraryReader) async throws -> AreaList {
    try await library.areas(in: area)
  }
}

/// The favourites come first, once there are any.
struct AlbumsRequest: Request {
  var pace: Pace { .slow }

  func reply(from library: any LibraryReader) async throws -> [Album] {
    try await [library.favourites()].filter { $0.items > 0 } + library.albums()
  }
}

struct AlbumNamesRequest: Request {
  func reply(from library: any LibraryReader) async throws -> [String] {
    try await library.namesOfFillableAlbums()
  }
}

struct StackRequest: Request {
  let item: ItemID

  func reply(from library: any LibraryReader) async throws -> [Item] {
    try await library.stack(of: item)
  }
}

struct TidyRequest: Request {
  let kind: TidyKind

  var pace: Pace { kind == .identical ? .comparing : .slow }

  func reply(from library: any LibraryReader) async throws -> TidyList {
    try await library.tidyList(kind)
  }
}

struct CopiesRequest: Request {
  let item: ItemID

  func reply(from library: any LibraryReader) async throws -> [FileDetails] {
    try await library.copies(of: item)
  }
}

struct VideoRequest: Request {
  let item: ItemID

  func reply(from library: any LibraryReader) async throws -> VideoDetails {
    try await library.video(item)
  }
}

struct FrameTimeRequest: Request {
  let item: ItemID
  let time: Double
  let steps: Int
  var pace: Pace { .slow }

  func reply(from library: any LibraryReader) async throws -> Double {
    try await library.frameTime(in: item, stepping: steps, from: time)
  }
}

struct FolderRequest: Request {
  let folder: BytePath

  func reply(from library: any LibraryReader) async throws -> FolderContents {
    try await library.contents(ofFolder: folder)
  }
}

struct StorageRequest: Request {
  func reply(from library: any LibraryReader) async throws -> StorageReport {
    try await library.storage()
  }
}
