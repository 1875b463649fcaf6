/// Eight by eight values of a `GreyPicture`, at a position that may lie between its pixels. The picture must outlive
/// the patch.
struct Patch {
  typealias Row = SIMD8<Float>

  static let side = 8
  /// An upper bound for the variance that grain and compression give a flat patch.
  static let noise: Float = 16

  let corner: UnsafePointer<Float>
  let stride: Int
  let fraction: Pixel

  /// Returns a row of a patch that lies on whole pixels, ignoring `fraction`. It can be shifted sideways by a pixel.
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

  /// Compares this patch, which must lie on whole pixels, with another. Their mean brightness is ignored.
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
    /// The sum of the variances of both patches.
    let detail: Float
    /// The variance of the differences between the patches.
    let difference: Float

    /// This is 0 for the same pattern and for two flat patches, and about 1 for unrelated patterns.
    var mismatch: Float { difference / (detail + 2 * Patch.noise) }
  }
}
