import Basics
import Model
import TestSupport
import Testing

@testable import Indexing
@testable import Library

/// A decision is never overruled by a grouping that did not know of it.
struct OlderGroupingTests {
  let family: Family
  var library: PhotoLibrary { family.library }

  init() async throws {
    family = try await Family()
    try await family.library.correct(.name(person: family.person("a1"), "Anna"))
  }

  func annasFiles() async throws -> String {
    try await library.find("Anna").map(\.path.name.withoutExtension.description).sorted().joined(separator: " ")
  }

  @Test func aGroupingFromBeforeARejectionIsNotCopied() async throws {
    try await library.apply(.reject(faces: [family.face("a2")]))
    #expect(try await !library.mirror.copyGrouping(from: library.regrouper.analyzer))
    #expect(try await annasFiles() == "a1 a3 a4 a5 a6")
  }

  @Test func aCorrectionDoesNotAnchorARejectedFaceThatTheCatalogStillShows() async throws {
    let rejected = try await family.face("a2")
    let anna = try await family.person("a1")
    try await library.apply(.reject(faces: [rejected]))
    let stale = "UPDATE face SET entity = '\(anna)' WHERE id = '\(rejected)'"
    try Program.tool("sqlite3", family.sandbox.data / "cache/catalog.sqlite", [stale])
    try await library.correct(.reject(faces: [family.face("a3")]))
    try await family.wipeAndScan()
    #expect(try await annasFiles() == "a1 a4 a5 a6")
  }

  @Test func aFaceRejectedFromASecondPersonLeavesThemAtOnce() async throws {
    let face = try await family.face("b2")
    try await library.correct(.move(faces: [face], to: .person(family.person("a1"))))
    try await library.correct(.reject(faces: [face]))
    let own = try await family.person("b2")
    try await library.apply(.reject(faces: [face]))
    #expect(try await library.allFaces(of: own) == [])
  }

  /// A favourite asks for no new grouping, so one that is under way may dissolve its group.
  @Test func aGroupingThatMovesAFavouritesFacesIsDoneAgain() async throws {
    let analyzer = await library.regrouper.analyzer
    let favourite = try await family.person("b1")
    let faces = try await library.allFaces(of: favourite).map(\.id.inAnalyzer)
    let stamp = try await library.catalog.read { try $0.stamps.constraintsStamp() }
    try await library.apply(.setFavourite([favourite], true))
    try await analyzer.update(constraints: .init(groups: [.init(id: .init("elsewhere"), faces: faces)]))
    #expect(try await library.catalog.read { try $0.stamps.constraintsStamp() } == stamp)
    try await library.regroup()
    #expect(try await analyzer.fetchFaces(faces).all().hasOnly { $0.entityID == favourite.inAnalyzer })
  }
}
