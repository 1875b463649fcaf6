import Basics
import MediaAnalysis
import Model
import Platform
import TestSupport
import Testing

@testable import Analyses
@testable import Decisions
@testable import Library
@testable import Metadata

struct SceneRankingTests {
  let sandbox: Sandbox

  init() throws { sandbox = try Sandbox.colours() }

  /// Each photo by the number at the end of its name, read in pages of two.
  func numbers(_ text: String, kind: Item.Kind? = nil, in library: PhotoLibrary) async throws -> String {
    var listing = Listing(kind: kind)
    let query = try #require(try await library.query(text))
    listing.query = query
    listing.matches = try await library.matches(of: query)
    let sections = try await library.sections(of: listing)
    var items: [Item] = []
    while let stretch = Listing.Stretch(items.count..<items.count + 2, of: sections) {
      let page = try await library.items(of: listing, stretch)
      try #require(!page.isEmpty)
      items += page
    }
    return items.map { $0.path.description.dropLast(4).suffix(1) }.joined()
  }

  @Test func pagesGoFromTheBestMatchToTheNewestOfThoseThatMatchAnotherTerm() async throws {
    try sandbox.addPhoto("20100101_0.jpg", colour: "0xa06060")
    let library = try await sandbox.libraryWithScenes()
    #expect(try await numbers("about:red", in: library) == "120")
    #expect(try await numbers("about:red", kind: .photo, in: library) == "120")
    #expect(try await numbers("about:red", kind: .video, in: library) == "")
    #expect(try await numbers("about:red before 2019", in: library) == "10")
    #expect(try await numbers("about:red or 2021..2022", in: library) == "12054")
  }

  @Test func aStoreThatIsReadInPartsGivesEachMomentOnce() async throws {
    try await sandbox.library().agree()
    let store = SceneStore(directory: DataDirectory(root: sandbox.data), model: "any")
    let vector = SceneVector(normalizing: [1, 0])
    func save(_ seconds: Range<Int>, of asset: String) async throws {
      try await store.save(seconds.map { SceneStore.Moment(time: Double($0), vector: vector) }, of: AssetID(asset))
    }
    try await save(0..<40000, of: "first")
    let first = try await store.candidates(for: SceneProbe(example: vector), after: nil)
    #expect(first.found.compactMap(\.time).sorted() == (0..<40000).map(Double.init))
    try await save(40000..<40002, of: "later")
    let later = try await store.candidates(for: SceneProbe(example: vector), after: first.position)
    #expect(later.found.map(\.time) == [40000, 40001])
  }
}
