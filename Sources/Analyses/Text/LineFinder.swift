import Basics

/// Finds what looks like lines of print in a picture, without reading them.
///
/// A line is a row of blobs of similar height, which stand on one baseline and have plain paper above and below them.
/// Large print is found in smaller copies of the picture.
struct LineFinder {
  /// The heights of the blobs that are looked at, in pixels.
  private static let heights = 4...44
  /// Smaller blobs than this were already looked at in the next larger copy.
  private static let leastHeightInCopies = 9
  private static let smallestCopy = 24
  /// The side of the cells by which a blob's neighbours are looked up.
  private static let cellSide = 16

  /// The picture and its copies, each half as large as the one before.
  let levels: [GreyBitmap]
  /// The lines, with the most convincing first.
  private(set) var lines: [PrintLine] = []
  /// The share of the picture that has no detail or grain at all, as most of a screenshot has none.
  private(set) var flatShare = 0.0

  init(_ picture: GreyBitmap) {
    levels = Array(sequence(first: picture) { $0.size.shortSide / 2 >= Self.smallestCopy ? $0.halved() : nil })
    for (level, copy) in levels.enumerated() {
      let leastHeight = level == 0 ? Self.heights.lowerBound : Self.leastHeightInCopies
      for map in InkMap.both(of: copy) {
        if level == 0 { flatShare = map.flatShare }
        let blobs = BlobFinder.blobs(in: copy, by: map) { blob in
          blob.height >= leastHeight && blob.height <= Self.heights.upperBound && blob.width <= 12 * blob.height
            && blob.area >= 6
        }
        lines += Self.rows(of: blobs, in: copy.size).compactMap { PrintLine($0, ink: map.ink, in: copy, level: level) }
      }
    }
    lines = lines.sorted(on: { -$0.evidence })
  }

  /// Links each blob to its nearest likely neighbour on the right, and returns the chains.
  private static func rows(of blobs: [Blob], in size: PixelSize) -> [[Blob]] {
    let (columns, rows) = (size.width / cellSide + 1, size.height / cellSide + 1)
    // Each cell has a linked list of the blobs whose left edge has its middle there.
    var firstInCell = [Int?](repeating: nil, count: columns * rows)
    let nextInCell: [Int?] = blobs.enumerated().map { index, blob in
      let cell = (blob.top + blob.bottom) / 2 / cellSide * columns + blob.left / cellSide
      defer { firstInCell[cell] = index }
      return firstInCell[cell]
    }
    var previous = [(blob: Int, cost: Int)?](repeating: nil, count: blobs.count)
    for (index, blob) in blobs.enumerated() {
      var best: (blob: Int, cost: Int)?
      let reach =
        max(blob.right - blob.height / 2, 0) / cellSide...min((blob.right + 2 * blob.height) / cellSide, columns - 1)
      for row in blob.top / cellSide...blob.bottom / cellSide {
        for column in reach {
          var candidate = firstInCell[row * columns + column]
          while let other = candidate {
            candidate = nextInCell[other]
            if let cost = cost(ofLinking: blob, to: blobs[other]), cost < best?.cost ?? .max { best = (other, cost) }
          }
        }
      }
      if let best, best.cost < previous[best.blob]?.cost ?? .max { previous[best.blob] = (index, best.cost) }
    }
    var next = [Int?](repeating: nil, count: blobs.count)
    for (index, link) in previous.enumerated() { if let link { next[link.blob] = index } }
    return blobs.indices.filter { previous[$0] == nil && next[$0] != nil }.map { first in
      sequence(first: first) { next[$0] }.map { blobs[$0] }
    }
  }

  /// Returns nil unless the second blob could be the next letter after the first.
  private static func cost(ofLinking blob: Blob, to other: Blob) -> Int? {
    let (lower, higher) = (min(blob.height, other.height), max(blob.height, other.height))
    let gap = other.left - blob.right
    let overlap = min(blob.bottom, other.bottom) - max(blob.top, other.top)
    guard other.left > blob.left, other.right > blob.right, higher * 10 <= lower * 21, overlap * 5 >= lower * 3,
      gap * 3 >= -lower, gap * 2 <= higher * 3 + 2
    else { return nil }
    return max(gap, 0) + min(abs(blob.bottom - other.bottom), abs(blob.top - other.top))
  }
}
