import Catalog
import MediaAnalysis
import Model

/// Tells apart photos that are alike in all but their faces, such as school portraits before one backdrop.
struct FaceCheck: Sendable {
  /// A face that is narrower than this many pixels changes too much in compression to be compared.
  private static let leastPixels = 48
  private static let leastSimilarityInCopy: Float = 0.6

  let analyzer: FaceGroupAnalyzer
  let catalog: Catalog

  /// Returns the supposed pairs of copies in which one photo has a face that the other lacks.
  func refuted(among pairs: [SimilarPair]) async throws -> [SimilarPair] {
    let copies = pairs.filter { $0.kind == .copy }
    let faces = try await catalog.read {
      try $0.pairs.plainFaces(of: copies.flatMap { [$0.one, $0.other] }.unique, leastPixels: Self.leastPixels)
    }
    var refuted: [SimilarPair] = []
    for pair in copies {
      // A crop may have lost faces, so the largest face of the photo with fewer is looked for in the other.
      let sides = [pair.one, pair.other].compactMap { faces[$0] }.sorted(on: \.count)
      if sides.count == 2, try await !isFound(sides[0][0], among: sides[1]) { refuted.append(pair) }
    }
    return refuted
  }

  private func isFound(_ face: FaceID, among others: [FaceID]) async throws -> Bool {
    for other in others {
      let similarity = try await analyzer.typicality(of: [face.inAnalyzer, other.inAnalyzer])[face.inAnalyzer]
      if similarity ?? 1 >= Self.leastSimilarityInCopy { return true }
    }
    return false
  }
}
