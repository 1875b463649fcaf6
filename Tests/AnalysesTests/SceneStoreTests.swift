import BaseTestSupport
import Basics
import Decisions
import MediaAnalysis
import Metadata
import Platform
import Testing

@testable import Analyses

struct SceneStoreTests {
  let sandbox: Sandbox
  let store: SceneStore
  let vector = SceneVector(normalizing: [1, 0])

  init() async throws {
    sandbox = try Sandbox()
    let directory = DataDirectory(root: sandbox.data)
    try await directory.prepare()
    store = SceneStore(directory: directory, model: "any")
  }

  func save(_ seconds: Range<Int>, of asset: String) async throws {
    try await store.save(seconds.map { SceneStore.Moment(time: Double($0), vector: vector) }, of: AssetID(asset))
  }

  func search(_ question: String = "this") async throws -> SceneSearchStore.Search {
    let searches = SceneSearchStore(store)
    let start = try await searches.earlier(question) ?? SceneSearchStore.Search(for: question, vector: vector)
    return try await searches.completed(start, with: SceneProbe(example: vector))
  }

  @Test func aRepeatedSearchComparesOnlyWhatIsNewAndGivesEachMomentOnce() async throws {
    try await save(0..<40000, of: "first")
    #expect(try await search().candidates.compactMap(\.time).sorted() == (0..<40000).map(Double.init))
    try await save(40000..<40002, of: "later")
    let steps = store.file.stepCount
    let later = try await search()
    #expect(store.file.stepCount - steps < 1000)
    #expect(later.candidates.compactMap(\.time).sorted() == (0..<40002).map(Double.init))
    #expect(later.comparedCount == 40002 && later.candidates.last?.asset == AssetID("later"))
  }

  @Test func aSearchForgetsTheMomentsThatAreRemoved() async throws {
    try await save(0..<2, of: "gone")
    try await save(2..<3, of: "kept")
    _ = try await search()
    try await store.remove([AssetID("gone")])
    #expect(try await search().candidates.map(\.time) == [2])
  }

  @Test func onlyTheLatestSearchesAreKeptAndNeverAsText() async throws {
    try await save(0..<1, of: "any")
    for number in 0...SceneSearchStore.searchesKept { _ = try await search("secret \(number)") }
    #expect(try await SceneSearchStore(store).earlier("secret 0") == nil)
    #expect(try await SceneSearchStore(store).earlier("secret 1") != nil)
    await store.file.close()
    #expect(try store.file.path.contents().firstRange(of: Array("secret".utf8)) == nil)
  }
}
