import Basics
import Model
import Platform
import TestSupport
import Testing

@testable import Library

struct SceneRankingTests {
  let sandbox: Sandbox

  init() throws { sandbox = try Sandbox.colours() }

  /// Each photo by the number at the end of its name, read in pages of two.
  func numbers(_ text: String, kind: Item.Kind? = nil, in library: PhotoLibrary) async throws -> String {
    var listing = Listing(kind: kind)
    let query = try #require(try await library.query(text))
    listing.query = query
    listing.matches = try await library.matches(of: query)
    let sections = try await library.read(SectionsRequest(listing: listing))
    var items: [Item] = []
    while let stretch = Listing.Stretch(items.count..<items.count + 2, of: sections) {
      let page = try await library.read(ItemsRequest(listing: listing, stretch: stretch))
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

  @Test func aPageDoesNotWorkOutTheOrderAgain() async throws {
    let library = try await sandbox.libraryWithScenes()
    var listing = Listing(matching: try await library.query("about:red or 2021"))
    listing.matches = try await library.matches(of: #require(listing.query))
    let sections = try await library.read(SectionsRequest(listing: listing))
    // If the page ran the query, it would now find nothing.
    listing.kind = .video
    let page = try await library.read(
      ItemsRequest(listing: listing, stretch: #require(Listing.Stretch(1..<3, of: sections))))
    #expect(page.map(\.path.name.description) == ["20190602_2.jpg", "20210604_4.jpg"])
  }
}
