import CBLAS
import Platform
import Synchronization

struct Link: Sendable {
  var score: Float
  var from: Int32
  var to: Int32
}

/// Finds, for each query, the points with the highest dot products.
struct NeighbourSearch: Sendable {
  private static let queryBlock = 256
  private static let baseBlock = 1024
  /// We split the work ourselves; OpenBLAS's own threads would only compete with ours.
  private static let singleThreadedBLAS: Void = openblas_set_num_threads(1)

  let threads: Int
  let cancellation: Cancellation

  /// At most `limit` links from each query, none under `floor`, and none from a point to itself.
  func links(from queries: [Int], of source: Centroids, to base: Centroids, limit: Int, floor: Float) throws -> [Link] {
    Self.singleThreadedBLAS
    let blocks = queries.chunks(of: Self.queryBlock)
    let found = Mutex([[Link]](repeating: [], count: blocks.count))
    WorkerPool.parallel(count: blocks.count, threads: threads) { number in
      let links = search(blocks[number], of: source, in: base, limit: limit, floor: floor)
      found.withLock { $0[number] = links }
    }
    try cancellation.check()
    return found.withLock { $0.flatMap { $0 } }
  }

  private func search(_ queries: [Int], of source: Centroids, in base: Centroids, limit: Int, floor: Float) -> [Link] {
    let length = Int32(FaceVector.length)
    let points = queries.flatMap { UnsafeBufferPointer(start: source[$0], count: FaceVector.length) }
    let scores = UnsafeMutablePointer<Float>.allocate(capacity: queries.count * Self.baseBlock)
    defer { scores.deallocate() }
    var best = [[Link]](repeating: [], count: queries.count)
    for start in stride(from: 0, to: base.count, by: Self.baseBlock) where !cancellation.isCancelled {
      let width = min(Self.baseBlock, base.count - start)
      cblas_sgemm(
        CblasRowMajor, CblasNoTrans, CblasTrans, Int32(queries.count), Int32(width), length, 1, points, length,
        base[start], length, 0, scores, Int32(width))
      for (row, query) in queries.enumerated() {
        var bar = best[row].count == limit ? best[row][limit - 1].score : floor
        for column in 0..<width where scores[row &* width &+ column] > bar {
          if source === base && start + column == query { continue }
          let link = Link(score: scores[row * width + column], from: Int32(query), to: Int32(start + column))
          if best[row].count == limit { best[row].removeLast() }
          best[row].insert(link, at: best[row].firstIndex { $0.score < link.score } ?? best[row].count)
          if best[row].count == limit { bar = best[row][limit - 1].score }
        }
      }
    }
    return best.flatMap { $0 }
  }
}
