import AnalysisTestSupport
import Basics
import Foundation
import MediaAnalysis
import Platform
import Synchronization
import Testing

struct SceneModelTests {
  let sandbox: Sandbox
  let model: SceneModel
  let plain: PlainSigLIP
  var folder: BytePath { sandbox.home / TinySceneModel.name }
  var environment: Environment { Environment(sandbox.variables) }

  init() throws {
    sandbox = try Sandbox()
    let tiny = TinySceneModel(seed: 7)
    model = try JSONDecoder().decode(SceneModel.self, from: Data(tiny.write(into: sandbox.home).utf8))
    plain = PlainSigLIP(tiny)
  }

  func largestError(_ vector: SceneVector, _ expected: [Double]) -> Double {
    guard vector.values.count == expected.count else { return .infinity }
    return zip(vector.values, expected).map { abs(Double($0) - $1) }.max() ?? .infinity
  }

  @Test func picturesOnSeveralThreadsGetTheVectorsOfThePlainArithmetic() throws {
    var random = SeededRandom(seed: 2)
    let side = TinySceneModel.side
    let pictures = (0..<12).map { _ in
      Bitmap(width: side, height: side, pixels: (0..<side * side * 3).map { _ in .random(in: 0...255, using: &random) })
    }
    let tower = try PictureTower(model, in: folder, jobs: 2, environment: environment)
    let vectors = Mutex<[Int: SceneVector]>([:])
    WorkerPool.parallel(count: pictures.count, threads: 3) { index in
      let vector = try? tower.embed(pictures[index])
      vectors.withLock { $0[index] = vector }
    }
    for (index, picture) in pictures.enumerated() {
      let vector = try #require(vectors.withLock { $0[index] })
      #expect(largestError(vector, plain.vector(of: picture)) < 2e-5)
    }
  }

  /// Without positions, equal patches are equal tokens. Merging those must change nothing, however many each stands for.
  @Test func mergingEqualTokensChangesNothingAndMergingOthersDoes() throws {
    var tiny = TinySceneModel(seed: 7)
    tiny.change("vision_model.embeddings.position_embedding.weight") { _ in 0 }
    var merging = try JSONDecoder().decode(SceneModel.self, from: Data(tiny.write(into: sandbox.home).utf8))
    merging.merges = [3, 1]
    let tower = try PictureTower(merging, in: folder, jobs: 1, environment: environment)
    func error(ofPatches greys: [UInt8]) throws -> Double {
      let (side, patch) = (TinySceneModel.side, TinySceneModel.patchSide)
      let pixels = (0..<side * side * 3).map {
        greys[$0 / 3 / side / patch * 3 + $0 / 3 % side / patch] / UInt8($0 % 3 + 1)
      }
      let picture = Bitmap(width: side, height: side, pixels: pixels)
      return largestError(try tower.embed(picture), PlainSigLIP(tiny).vector(of: picture))
    }
    #expect(try error(ofPatches: [20, 20, 20, 250, 20, 120, 20, 20, 20]) < 2e-4)
    #expect(try error(ofPatches: [0, 250, 30, 220, 60, 190, 90, 160, 120]) > 2e-3)

    merging.merges = [5]
    #expect(throws: Problem("a layer cannot merge 5 of 9 tokens")) {
      try PictureTower(merging, in: folder, jobs: 1, environment: environment)
    }
  }

  @Test(arguments: [
    ("A RED ball", [10, 3, 13, 1, 0, 0, 0, 0]), ("赤 zebra", [15, 2, 1, 0, 0, 0, 0, 0]),
    ("a red dog on the green floor a ball", [10, 3, 4, 12, 11, 5, 7, 1]),
  ])
  func aTextGetsTheVectorOfThePlainArithmetic(text: String, tokens: [Int]) throws {
    let tower = try TextTower(model, in: folder, threads: 2, environment: environment)
    #expect(tower.tokens(of: text) == tokens)
    #expect(largestError(try tower.embed(text), plain.vector(ofTokens: tokens)) < 2e-5)
  }

  @Test func aStoredVectorScoresAsItsFloatsWould() {
    var random = SeededRandom(seed: 3)
    for _ in 0..<50 {
      // The real model's vectors have one value that is far larger than the rest.
      let pair = (0..<2).map { _ in
        SceneVector(normalizing: [8] + (1..<768).map { _ in .random(in: -1...1, using: &random) })
      }
      let exact = zip(pair[0].values, pair[1].values).map(*).reduce(0, +)
      #expect(abs(SceneProbe(example: pair[0]).score(pair[1]) - exact) < 0.004)
      #expect(SceneProbe(example: SceneVector(stored: pair[0].stored)).score(pair[0]) > 0.999)
    }
  }

  @Test func aFileThatIsCutShortIsNamed() throws {
    let path = folder / model.weights.name
    try path.write(path.contents().dropLast(4))
    #expect(throws: Problem("\(path) is cut short")) {
      try PictureTower(model, in: folder, jobs: 1, environment: environment)
    }
  }
}
