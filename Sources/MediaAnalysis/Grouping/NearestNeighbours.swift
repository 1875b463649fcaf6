/// Two points, with the dot product between them.
struct Neighbour: Sendable {
  var score: Float
  var from: Int32
  var to: Int32
}

/// Collects the best few neighbours of each query.
///
/// It is safe to share because threads work on different rows.
final class NearestNeighbours: @unchecked Sendable {
  let queries: [Int]
  private let limit: Int
  private let excludesSelf: Bool
  /// `limit` neighbours for each row, the best first. An empty slot has the floor as its score, and -1 as its points.
  private let table: UnsafeMutableBufferPointer<Neighbour>

  init(queries: [Int], limit: Int, floor: Float, excludesSelf: Bool) {
    self.queries = queries
    self.limit = limit
    self.excludesSelf = excludesSelf
    table = .allocate(capacity: queries.count * limit)
    table.initialize(repeating: Neighbour(score: floor, from: -1, to: -1))
  }

  deinit { table.deallocate() }

  var neighbours: [Neighbour] { table.filter { $0.to >= 0 } }

  /// Offers candidates for a row. `scores` holds one value for each of `columns`.
  func offer(_ scores: UnsafePointer<Float>, for columns: ArraySlice<Int>, to row: Int) {
    let last = (row + 1) * limit - 1
    let count = columns.count
    var start = 0
    var bar = table[last].score
    while start < count {
      let end = min(start &+ 16, count)
      defer { start = end }
      // Hardly any score is high enough, so sixteen are ruled out at once.
      if end &- start == 16 {
        let run = UnsafeRawPointer(scores + start).loadUnaligned(as: SIMD16<Float>.self)
        let half = run.lowHalf.replacing(with: run.highHalf, where: run.highHalf .> run.lowHalf)
        let top = half.lowHalf.replacing(with: half.highHalf, where: half.highHalf .> half.lowHalf)
        if !(top.x > bar || top.y > bar || top.z > bar || top.w > bar) { continue }
      }
      for index in start..<end where scores[index] > bar {
        insert(
          Neighbour(score: scores[index], from: Int32(queries[row]), to: Int32(columns[columns.startIndex + index])),
          in: row * limit...last)
        bar = table[last].score
      }
    }
  }

  private func insert(_ neighbour: Neighbour, in slots: ClosedRange<Int>) {
    guard !(excludesSelf && neighbour.from == neighbour.to), !slots.contains(where: { table[$0].to == neighbour.to })
    else { return }
    var slot = slots.upperBound
    while slot > slots.lowerBound && table[slot - 1].score < neighbour.score {
      table[slot] = table[slot - 1]
      slot -= 1
    }
    table[slot] = neighbour
  }
}
