/// Eight by eight values of a `GreyPicture`, from anywhere between its pixels. The picture must outlive it.
struct Patch {
  typealias Row = SIMD8<Float>

  static let side = 8
  /// The variance that grain and compression give a flat patch, with room to spare.
  static let noise: Float = 16

  let corner: UnsafePointer<Float>
  let stride: Int
  let fraction: Pixel

  /// Without the fraction, for a patch on whole pixels. It may be moved by a pixel.
  @inline(__always)
  func wholeRow(_ y: Int, shiftedBy x: Int = 0) -> Row {
    UnsafeRawPointer(corner + y &* stride + x).loadUnaligned(as: Row.self)
  }

  @inline(__always)
  func row(_ y: Int) -> Row {
    let upper = wholeRow(y) + (wholeRow(y, shiftedBy: 1) - wholeRow(y)) * fraction.x
    let lower = wholeRow(y &+ 1) + (wholeRow(y &+ 1, shiftedBy: 1) - wholeRow(y &+ 1)) * fraction.x
    return upper + (lower - upper) * fraction.y
  }

  var darkest: Float { (0..<Self.side).reduce(255) { min($0, wholeRow($1).min()) } }

  /// How a patch on whole pixels compares with another, whatever their brightness.
  func compared(with other: Patch) -> Comparison {
    var ownSum = Row.zero
    var otherSum = Row.zero
    var squares = Row.zero
    var products = Row.zero
    for y in 0..<Self.side {
      let own = wholeRow(y)
      let theirs = other.row(y)
      ownSum += own
      otherSum += theirs
      squares += own * own + theirs * theirs
      products += own * theirs
    }
    let count = Float(Self.side * Self.side)
    let ownMean = ownSum.sum() / count
    let otherMean = otherSum.sum() / count
    let variances = max(0, squares.sum() / count - ownMean * ownMean - otherMean * otherMean)
    let covariance = products.sum() / count - ownMean * otherMean
    return Comparison(detail: variances, difference: variances - 2 * covariance)
  }

  struct Comparison {
    /// The sum of both variances.
    let detail: Float
    /// The variance of the differences.
    let difference: Float

    /// 0 for the same pattern, and for two flat patches; about 1 for patterns that have nothing to do with each other.
    var mismatch: Float { difference / (detail + 2 * Patch.noise) }
  }
}
