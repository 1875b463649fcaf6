import Basics
import Platform

/// Finds, for each query, the points with the highest dot products.
///
/// Up to `exactLimit` it compares every pair. Beyond that, it divides the points into cells around randomly chosen
/// centres, and compares them only within their cells. Two similar faces share a cell about one time in seven, so this
/// is repeated several times.
struct NeighbourSearch: Sendable {
  /// Rows are positions among the queries, and columns are points of the base. Both are in ascending order.
  private typealias Cell = (rows: ArraySlice<Int>, columns: ArraySlice<Int>)

  private static let rowBlock = 256
  private static let columnBlock = 768
  private static let deals = 20

  let threads: Int
  /// The most pairs that are worth comparing one by one.
  let exactLimit: Int
  let cancellation: Cancellation

  /// Returns at most `limit` neighbours for each query. None scores under `floor`, and no point is its own neighbour.
  /// - Parameter onlyEarlier: Whether it is enough to find each pair from its later point, which halves the work.
  func neighbours(
    from queries: [Int], of source: Centroids, to base: Centroids, limit: Int, floor: Float, onlyEarlier: Bool = false
  )
    throws -> [Neighbour]
  {
    let nearest = NearestNeighbours(queries: queries, limit: limit, floor: floor, excludesSelf: source === base)
    let all = Array(0..<base.count)
    guard queries.count * base.count > exactLimit else {
      try compare(
        [(ArraySlice(queries.indices), all[...])], of: source, with: base, into: nearest, onlyEarlier: onlyEarlier)
      return nearest.neighbours
    }
    // With this many cells, assigning points to cells costs as much as comparing them within the cells.
    let cellCount = Int(Double(min(queries.count, base.count) / 2).squareRoot()) + 1
    var random = SeededRandom(seed: 1)
    for _ in 0..<Self.deals {
      let centres = Set((0..<cellCount).map { _ in Int.random(in: all.indices, using: &random) }).sorted()
      let ofBase = try nearestCentres(to: all, of: base, among: centres, of: base)
      let ofQueries =
        try source === base
        ? queries.map { ofBase[$0] } : nearestCentres(to: queries, of: source, among: centres, of: base)
      let columns = Dictionary(grouping: all) { ofBase[$0] }
      let cells = Dictionary(grouping: queries.indices) { ofQueries[$0] }.map { ($1[...], (columns[$0] ?? [])[...]) }
      try compare(cells, of: source, with: base, into: nearest, onlyEarlier: onlyEarlier)
    }
    return nearest.neighbours
  }

  private func nearestCentres(to points: [Int], of source: Centroids, among centres: [Int], of base: Centroids) throws
    -> [Int32]
  {
    let nearest = NearestNeighbours(queries: points, limit: 1, floor: -2, excludesSelf: false)
    try compare([(ArraySlice(points.indices), centres[...])], of: source, with: base, into: nearest, onlyEarlier: false)
    return nearest.neighbours.map(\.to)
  }

  /// Compares the rows and columns of each cell. No row may be in two cells.
  private func compare(
    _ cells: [Cell], of source: Centroids, with base: Centroids, into nearest: NearestNeighbours, onlyEarlier: Bool
  ) throws {
    let blocks: [Cell] = cells.flatMap { rows, columns in
      stride(from: 0, to: rows.count, by: Self.rowBlock).map { (rows.dropFirst($0).prefix(Self.rowBlock), columns) }
    }
    WorkerPool.parallel(count: blocks.count, threads: threads) { number in
      let rows = blocks[number].rows
      let length = FaceVector.length
      let left = UnsafeMutablePointer<Float>.allocate(
        capacity: (rows.count + Self.columnBlock) * length + rows.count * Self.columnBlock)
      let right = left + rows.count * length
      let scores = left + (rows.count + Self.columnBlock) * length
      defer { left.deallocate() }
      for (index, row) in rows.enumerated() {
        (left + index * length).update(from: source[nearest.queries[row]], count: length)
      }

      let end = onlyEarlier ? nearest.queries[rows[rows.endIndex - 1]] : .max
      var rest = blocks[number].columns.prefix { $0 < end }
      while !rest.isEmpty && !cancellation.isCancelled {
        let columns = rest.prefix(Self.columnBlock)
        rest = rest.dropFirst(columns.count)
        for (index, column) in columns.enumerated() {
          (right + index * length).update(from: base[column], count: length)
        }
        BLAS.dotProducts(of: left, count: rows.count, with: right, count: columns.count, into: scores)
        for (index, row) in rows.enumerated() { nearest.offer(scores + index * columns.count, for: columns, to: row) }
      }
    }
    try cancellation.check()
  }
}
