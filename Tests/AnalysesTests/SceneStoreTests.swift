import BaseTestSupport
import Basics
import Decisions
import MediaAnalysis
import Metadata
import Platform
import Testing

@testable import Analyses

struct SceneStoreTests {
  @Test func aStoreThatIsReadInPartsGivesEachMomentOnce() async throws {
    let sandbox = try Sandbox()
    let directory = DataDirectory(root: sandbox.data)
    try await directory.prepare()
    let store = SceneStore(directory: directory, model: "any")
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
