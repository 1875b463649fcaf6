/// Pixels of ink that touch each other. In print that is a letter, or some letters that have run together.
struct Blob {
  var left: Int
  var top: Int
  /// The first column and the first row beyond the blob.
  var right: Int
  var bottom: Int
  var area: Int
  /// The number of horizontal runs of ink. A shape with several strokes has more runs than rows.
  var runCount = 1

  var width: Int { right - left }
  var height: Int { bottom - top }
  var midX: Double { Double(left + right) / 2 }

  fileprivate mutating func absorb(_ other: Blob) {
    self = Blob(
      left: min(left, other.left), top: min(top, other.top), right: max(right, other.right),
      bottom: max(bottom, other.bottom), area: area + other.area, runCount: runCount + other.runCount)
  }
}

/// Finds blobs by joining each run of ink to the runs that it touches in the row above.
struct BlobFinder {
  private struct Run {
    let start: Int
    let end: Int
    let blob: Int
  }

  private var blobs: [Blob] = []
  /// For each blob, the blob that it became part of, or else itself.
  private var parents: [Int] = []
  private var above: [Run] = []
  private var current: [Run] = []
  /// The first run above that the next run may touch.
  private var firstAbove = 0

  static func blobs(in picture: GreyBitmap, by map: InkMap, where isWanted: (Blob) -> Bool) -> [Blob] {
    var finder = BlobFinder()
    picture.pixels.withUnsafeBytes { pixels in
      for y in 0..<map.rows * InkMap.blockSide {
        finder.add(row: y, startingAt: y * picture.width, in: pixels, by: map)
      }
    }
    return finder.blobs.indices.compactMap { index in
      finder.parents[index] == index && isWanted(finder.blobs[index]) ? finder.blobs[index] : nil
    }
  }

  private mutating func add(row y: Int, startingAt offset: Int, in pixels: UnsafeRawBufferPointer, by map: InkMap) {
    swap(&above, &current)
    current.removeAll(keepingCapacity: true)
    firstAbove = 0
    let firstBlock = y / InkMap.blockSide * map.columns
    let flip: UInt64 = map.ink == .dark ? 0 : .max
    var start: Int?
    // One block more than the row has ends its last run.
    for column in 0...map.columns {
      let threshold = column < map.columns ? map.blocks[firstBlock &+ column].threshold : 0
      let left = column &* InkMap.blockSide
      guard threshold > 0 || start != nil else { continue }
      let isInk =
        threshold > 0
        ? Self.bits(of: pixels.loadUnaligned(fromByteOffset: offset &+ left, as: UInt64.self) ^ flip, under: threshold)
        : 0
      // A bit is set for each pixel that differs from the one on its left.
      var changes = (isInk ^ (isInk &<< 1 | (start == nil ? 0 : 1))) & 0xFF
      while changes != 0 {
        let x = left &+ changes.trailingZeroBitCount
        changes &= changes &- 1
        if let start { add(runFrom: start, to: x, inRow: y) }
        start = start == nil ? x : nil
      }
    }
  }

  /// Compares the eight pixels of a block's row at once, and returns a bit for each that is under the threshold. The
  /// lowest bit of each pixel is given up, so that a subtraction cannot borrow from the next.
  private static func bits(of pixels: UInt64, under threshold: UInt8) -> UInt64 {
    let (ones, highBits): (UInt64, UInt64) = (0x0101_0101_0101_0101, 0x8080_8080_8080_8080)
    let differences = (pixels.littleEndian &>> 1 | highBits) &- UInt64(threshold / 2) &* ones
    // The product gathers one bit of each byte in its top byte.
    return ((~differences & highBits) &>> 7 &* 0x0102_0408_1020_4080) &>> 56
  }

  private mutating func add(runFrom start: Int, to end: Int, inRow y: Int) {
    let run = Blob(left: start, top: y, right: end, bottom: y + 1, area: end - start)
    while firstAbove < above.count && above[firstAbove].end < start { firstAbove += 1 }
    var owner: Int?
    var index = firstAbove
    while index < above.count && above[index].start <= end {
      let touched = root(of: above[index].blob)
      index += 1
      guard let owner else {
        owner = touched
        blobs[touched].absorb(run)
        continue
      }
      guard touched != owner else { continue }
      blobs[owner].absorb(blobs[touched])
      parents[touched] = owner
    }
    current.append(Run(start: start, end: end, blob: owner ?? blobs.count))
    guard owner == nil else { return }
    parents.append(blobs.count)
    blobs.append(run)
  }

  private mutating func root(of blob: Int) -> Int {
    var index = blob
    while parents[index] != index {
      parents[index] = parents[parents[index]]
      index = parents[index]
    }
    return index
  }
}
