import Basics
import Library
import MediaAnalysis
import Model
import Platform
import TestSupport

enum Accuracy {
  /// Reads vectors, each with its person.
  ///
  /// `STEM.f16` holds rows of 128 little-endian Float16. Each line of `STEM.tsv` after its header starts with the person.
  static func labelledVectors(_ stem: BytePath) throws -> (vectors: [[Float]], people: [String]) {
    let values = try (stem + ".f16").contents().withUnsafeBytes { $0.bindMemory(to: Float16.self).map(Float.init) }
    let lines = TypedText.lines(try File(reading: stem + ".tsv").readText(limit: .max)).dropFirst()
    return (values.chunks(of: FaceVector.length), lines.map { String($0.text.prefix { $0 != "\t" }) })
  }

  /// Groups known vectors at once, and in twenty batches in three orders.
  static func vectors(_ stem: BytePath) async throws {
    let (vectors, truth) = try labelledVectors(stem)
    var random = SeededRandom(seed: 1)
    let all = Array(vectors.indices)
    let orders = [
      ("at once", all, 1), ("20 batches, by person", all, 20), ("20 batches, reversed", all.reversed(), 20),
      ("20 batches, shuffled", all.shuffled(using: &random), 20),
    ]
    for (title, order, batches) in orders {
      let sandbox = try Sandbox()
      let analyzer = try sandbox.analyzer()
      for batch in order.chunks(of: (order.count + batches - 1) / batches) {
        try await analyzer.insertFaces(batch.map { ("\($0)", "", SyntheticFaces.found([vectors[$0]])) })
        try await analyzer.update()
      }
      let faces = try await analyzer.allFaces.all()
      print(
        "\(title): \(GroupingScore(truth: faces.map { truth[Int($0.assetID.rawValue) ?? 0] }, groups: faces.map(\.entityID)))"
      )
      withExtendedLifetime(sandbox) {}
    }
  }
}
