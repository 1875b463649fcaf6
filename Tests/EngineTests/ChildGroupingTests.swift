import Basics
import MediaAnalysis
import TestSupport
import Testing

struct ChildGroupingTests {
  let sandbox: Sandbox
  let analyzer: FaceGroupAnalyzer

  init() throws {
    sandbox = try Sandbox()
    analyzer = try sandbox.analyzer()
  }

  /// Stores one photo for each vector, and returns the entities of all faces so far, in order.
  func group(_ vectors: [[Float]], named prefix: String = "") async throws -> [FaceGroupAnalyzer.Entity.ID?] {
    try await analyzer.insertFaces(vectors.enumerated().map { ("\(prefix)\($0)", "", SyntheticFaces.found([$1])) })
    try await analyzer.update()
    return try await analyzer.allFaces.all().map(\.entityID)
  }

  @Test func differentBabiesStayApartAndEachJoinsTheirOlderSelf() async throws {
    var faces = SyntheticFaces(seed: 1)
    let children = (0..<20).map { _ in faces.direction() }
    let vectors = children.flatMap { child in
      [Float(0.7), 0.65, 0.6, 0.4, 0].map { SyntheticFaces.baby(faces.near(child, cosine: 0.72), infancy: $0) }
    }
    let entities = try await group(vectors)
    #expect(entities.chunks(of: 5).allSatisfy { Set($0).count == 1 })
    #expect(Set(entities).count == 20)
  }

  @Test func aLikenessTooWeakForAdultsJoinsAChild() async throws {
    var faces = SyntheticFaces(seed: 2)
    let pairs = (0..<2).map { _ in
      let one = SyntheticFaces.baby(faces.direction(), infancy: 0)
      return [one, faces.near(one, cosine: 0.41)]
    }
    let entities = try await group(pairs[0] + pairs[1].map { SyntheticFaces.baby($0) })
    #expect(entities[0] != entities[1])
    #expect(entities[2] == entities[3])
  }
}
