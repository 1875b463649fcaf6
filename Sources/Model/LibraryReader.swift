import Basics

/// What screens may ask of a library. The browser knows nothing else of it.
package protocol LibraryReader: Sendable {
  func people(in circle: PeopleList.Circle, limit: Int) async throws -> PeopleList
  func person(_ id: PersonID) async throws -> Person?
  func namedPeople() async throws -> [Person]
  func profile(of person: PersonID) async throws -> Profile
  func faces(_ list: FaceList, range: Range<Int>) async throws -> Window<Face>
  func faces(in item: ItemID) async throws -> [Face]
  func proposedSplit(of person: PersonID) async throws -> [[FaceID]]
  func questionQueue(limit: Int, withLongShots: Bool) async throws -> QuestionQueue
  func sections(of listing: Listing) async throws -> [Listing.Section]
  func items(of listing: Listing, _ stretch: Listing.Stretch) async throws -> [Item]
  func ranking(of listing: Listing) async throws -> Ranking
  func reading(of query: Query) async throws -> QueryReading
  func matches(of query: Query) async throws -> SceneMatches?
  func vocabulary() async throws -> Vocabulary
  func areas(in area: Area) async throws -> AreaList
  func albums() async throws -> [Album]
  func favourites() async throws -> Album
  func namesOfFillableAlbums() async throws -> [String]
  func stack(of item: ItemID) async throws -> [Item]
  func tidyList(_ kind: TidyKind) async throws -> TidyList
  func copies(of item: ItemID) async throws -> [FileDetails]
  func video(_ item: ItemID) async throws -> VideoDetails
  func moments(in item: ItemID, showing description: String) async throws -> [FoundMoment]
  func frameTime(in item: ItemID, stepping count: Int, from time: Double) async throws -> Double
  func contents(ofFolder path: BytePath) async throws -> FolderContents
  func storage() async throws -> StorageReport
}
