import Basics

/// A straight strip of a picture that seems to hold a line of print.
struct PrintLine {
  /// How a line is cut out for reading.
  struct Framing {
    static let usual = Framing(height: 32, sideMargin: 0.6, topMargin: 0.3, reach: 0.6)
    static let tight = Framing(height: 22, sideMargin: 0.5, topMargin: 0.25, reach: 0.05)

    /// The height of the print, in pixels.
    let height: Double
    /// The paper beside the print, and above and below it, as shares of its height.
    let sideMargin: Double
    let topMargin: Double
    /// How much of the side margins is taken from the picture. The rest is white. A long reach takes in a letter that
    /// was missed, and a short one leaves out the edge of a sign.
    let reach: Double
  }

  /// The steepest line that is read. This is about 19°.
  private static let steepestSlope = 0.35
  /// The share of the paper above and below a line that must be of one level.
  private static let leastPlainShare = 0.6
  /// The levels that paper and ink get in a cut-out.
  private static let white = 250.0
  private static let black = 40.0

  var framing = Framing.usual
  let ink: Ink
  /// The ends of the line and its height, in pixels of the picture at its full size.
  private let left: Double
  private let right: Double
  let height: Double
  /// The middle of the strip at its left end.
  private let middle: Double
  let slope: Double
  /// The levels of the ink and the paper, as they are for dark ink.
  private let inkLevel: Double
  private let paperLevel: Double
  /// About how many strokes speak for this being print.
  let evidence: Double

  /// Fits a line to a row of blobs, and returns nil if they do not look like print.
  /// - Parameters:
  ///   - blobs: The row, from left to right.
  ///   - ink: The kind of ink that they are made of.
  ///   - picture: The copy of the picture in which they were found.
  ///   - level: How often that copy was halved.
  init?(_ blobs: [Blob], ink: Ink, in picture: GreyBitmap, level: Int) {
    let (start, end) = (Double(blobs[0].left), Double(blobs[blobs.count - 1].right))
    let lowest = Double(blobs.lazy.map(\.height).min() ?? 0)
    // Two blobs count only if they are as long as words.
    guard end - start >= (blobs.count > 2 ? 1.3 : 2.5) * lowest else { return nil }
    let slope = Self.slope(of: blobs)
    guard abs(slope) <= Self.steepestSlope else { return nil }
    // The box of a wide blob at a slant is higher than its print.
    func excess(_ blob: Blob) -> Double { abs(slope) * Double(max(blob.width - blob.height, 0)) / 2 }
    let tops = blobs.map { Double($0.top) + excess($0) - slope * ($0.midX - start) }.sorted()
    let bottoms = blobs.map { Double($0.bottom) - excess($0) - slope * ($0.midX - start) }.sorted()
    let (top, bottom) = (tops[tops.count / 10], bottoms[bottoms.count - 1 - bottoms.count / 10])
    let height = bottom - top
    guard height >= 3, end - start >= 1.2 * height else { return nil }

    let sampleCount = Int(end - start).clamped(to: 1...48)
    func levels(at y: Double) -> [Double] {
      (0..<sampleCount).map { index in
        let along = (end - start) * (Double(index) + 0.5) / Double(sampleCount)
        return ink.asDark(picture.brightness(x: start + along, y: y + slope * along))
      }
    }
    // The paper is sampled just above and below the line, and the ink along two rows through its letters.
    let clearance = max(0.14 * height, 1)
    let margins = levels(at: top - clearance) + levels(at: bottom + clearance)
    let paper = margins.sorted()[margins.count * 3 / 5]
    let inside = (levels(at: top + 0.4 * height) + levels(at: top + 0.65 * height)).sorted()
    let inkLevel = inside[inside.count / 12]
    let contrast = paper - inkLevel
    guard contrast >= 0.75 * Double(InkMap.leastContrast) else { return nil }
    let plainShare = Double(margins.count { abs($0 - paper) < 0.2 * contrast }) / Double(margins.count)
    guard plainShare >= Self.leastPlainShare else { return nil }

    let baseline = bottoms[(bottoms.count - 1) / 2]
    let alignedShare = Double(bottoms.count { abs($0 - baseline) <= 0.08 * height + 0.6 }) / Double(blobs.count)
    let runCount = Double(blobs.reduce(0) { $0 + $1.runCount })
    // Windows and posts stand in a row too, but they are solid. Most letters have two strokes side by side somewhere.
    let runsInARow = runCount / Double(blobs.reduce(0) { $0 + $1.height })
    let likenessToLetters = ((runsInARow - 1) * 4).clamped(to: 0.05...1)
    // Paper that is as plain as this beside so strong an ink is rare in a photo, except on a sign.
    let isBold = margins.count { abs($0 - paper) < 0.06 * contrast } * 5 >= margins.count * 4 && contrast >= 80
    let plainness = isBold ? 2 : plainShare * plainShare * plainShare
    evidence = runCount / height * likenessToLetters * alignedShare * plainness

    let scale = Double(1 << level)
    self.ink = ink
    self.slope = slope
    self.inkLevel = inkLevel
    self.height = height * scale
    (left, right, middle, paperLevel) = (start * scale, end * scale, (top + bottom) / 2 * scale, paper)
  }

  /// Returns the median slope between the bottoms, and between the tops, of blobs that lie far apart.
  private static func slope(of blobs: [Blob]) -> Double {
    var slopes: [Double] = []
    for step in blobs.count > 8 ? [blobs.count / 2, blobs.count * 2 / 3] : Array(1..<blobs.count) {
      for (one, other) in zip(blobs, blobs.dropFirst(step)) {
        let distance = other.midX - one.midX
        let ofBottoms = Double(other.bottom - one.bottom) / distance
        slopes += [ofBottoms, ofBottoms, Double(other.top - one.top) / distance]
      }
    }
    return slopes.sorted()[slopes.count / 2]
  }

  var length: Double { right - left }
  var centre: SIMD2<Double> { SIMD2((left + right) / 2, middle + slope * length / 2) }

  /// Returns the share of this line's length that lies on another line.
  func share(coveredBy other: PrintLine) -> Double {
    let (from, to) = (max(left, other.left), min(right, other.right))
    let x = (from + to) / 2
    let distance = abs(middle + slope * (x - left) - other.middle - other.slope * (x - other.left))
    return to > from && distance < max(height, other.height) / 2 ? (to - from) / length : 0
  }

  func overlaps(_ other: PrintLine) -> Bool { max(share(coveredBy: other), other.share(coveredBy: self)) > 0.4 }

  /// Returns whether the two lines could be of one paragraph.
  func isInOneBlock(with other: PrintLine) -> Bool {
    let distance = centre - other.centre
    return ink == other.ink && abs(slope - other.slope) < 0.04 && abs(paperLevel - other.paperLevel) < 20
      && (distance * distance).sum().squareRoot() < 40 * height
  }

  /// Returns the box that holds the line with some room around it.
  func surroundings(in size: PixelSize) -> Box {
    Box(midX: centre.x, midY: centre.y, width: length + 8 * height, height: abs(slope) * length + 6 * height).part(
      of: size)
  }

  /// Returns the box around some columns of the cut-out.
  func box(ofColumns columns: Range<Int>, in size: PixelSize) -> Box {
    let ends = [columns.lowerBound, columns.upperBound].map { x in
      let centre = point(x: Double(x), y: (0.5 + framing.topMargin) * framing.height)
      return Box(midX: centre.x, midY: centre.y, width: 0.4 * height, height: 1.4 * height)
    }
    return ends[0].union(ends[1]).part(of: size)
  }

  /// Returns the point of the picture that a point of the cut-out shows.
  private func point(x: Double, y: Double) -> SIMD2<Double> {
    let step = height / framing.height
    let (along, down) = (x * step - framing.sideMargin * height, y * step - (0.5 + framing.topMargin) * height)
    return SIMD2(left + along - slope * down, middle + slope * along + down)
  }

  /// Returns the line level, at the size for reading, and as black on white.
  /// - Parameter levels: The picture and its halved copies.
  func cutOut(from levels: [GreyBitmap]) -> GreyBitmap {
    let level = levels.indices.last { height / Double(1 << $0) >= 0.8 * framing.height } ?? 0
    let (picture, scale) = (levels[level], Double(1 << level))
    let size = PixelSize(
      width: Int((length / height + 2 * framing.sideMargin) * framing.height),
      height: Int((1 + 2 * framing.topMargin) * framing.height))
    let gain = (Self.white - Self.black) / (paperLevel - inkLevel)
    let blank = Int((framing.sideMargin - framing.reach) * framing.height)
    return GreyBitmap(size: size) { output in
      output.initialize(repeating: UInt8(Self.white))
      for y in 0..<size.height {
        for x in blank..<size.width - blank {
          let source = point(x: Double(x) + 0.5, y: Double(y) + 0.5) / scale
          let brightness = ink.asDark(picture.brightness(x: source.x, y: source.y))
          output[y * size.width + x] = UInt8((Self.white - (paperLevel - brightness) * gain).clamped(to: 0...255))
        }
      }
      Self.eraseEdges(in: output, size: size)
    }
  }

  /// Erases what runs through a cut-out from top to bottom, such as the edge of a sign or a rule of a table.
  private static func eraseEdges(in pixels: UnsafeMutableBufferPointer<UInt8>, size: PixelSize) {
    let grey = UInt8((2 * white + black) / 3)
    let edges = (0..<size.width).filter { x in
      (0..<size.height).count { pixels[$0 * size.width + x] < grey } * 8 > size.height * 7
    }
    for x in Set(edges.flatMap { max($0 - 2, 0)...min($0 + 2, size.width - 1) }) {
      for y in 0..<size.height { pixels[y * size.width + x] = UInt8(white) }
    }
  }
}

extension Box {
  /// Converts a box in pixels into the part of a picture of this size that it covers.
  fileprivate func part(of size: PixelSize) -> Box {
    relative(to: Box(x: 0, y: 0, width: Double(size.width), height: Double(size.height))).intersection(.whole)
  }
}
