import Basics

/// A small picture that holds only brightness, from 0 to 255.
///
/// It has a margin that repeats its edge, so that a patch may reach over the edge.
final class GreyPicture {
  private static let margin = 12

  let width: Int
  let height: Int
  private let stride: Int
  private let storage: UnsafeMutablePointer<Float>

  private init(width: Int, height: Int, fillRow: (Int, UnsafeMutablePointer<Float>) -> Void) {
    self.width = width
    self.height = height
    stride = width + 2 * Self.margin
    storage = .allocate(capacity: stride * (height + 2 * Self.margin))
    for y in 0..<height {
      let line = row(y)
      fillRow(y, line)
      (line - Self.margin).initialize(repeating: line[0], count: Self.margin)
      (line + width).initialize(repeating: line[width - 1], count: Self.margin)
    }
    for step in 1...Self.margin {
      (row(-step) - Self.margin).initialize(from: row(0) - Self.margin, count: stride)
      (row(height - 1 + step) - Self.margin).initialize(from: row(height - 1) - Self.margin, count: stride)
    }
  }

  convenience init(size: PixelSize, values: [UInt8]) {
    self.init(width: size.width, height: size.height) { y, line in
      values.withUnsafeBufferPointer { values in
        for x in 0..<size.width { line[x] = Float(values[y &* size.width &+ x]) }
      }
    }
  }

  deinit { storage.deallocate() }

  func row(_ y: Int) -> UnsafeMutablePointer<Float> { storage + (y &+ Self.margin) &* stride + Self.margin }

  func halved() -> GreyPicture {
    let halfWidth = max(1, width / 2)
    return GreyPicture(width: halfWidth, height: max(1, height / 2)) { y, line in
      let upper = row(2 * y)
      let lower = row(2 * y + 1)
      for x in 0..<halfWidth {
        line[x] = (upper[2 &* x] + upper[2 &* x &+ 1] + lower[2 &* x] + lower[2 &* x &+ 1]) / 4
      }
    }
  }

  /// Returns whether a patch with this middle lies entirely inside the picture.
  func holdsPatch(at middle: Pixel) -> Bool {
    let reach = Float(Patch.side / 2)
    return middle.x >= reach && middle.y >= reach && middle.x <= Float(width) - reach
      && middle.y <= Float(height) - reach
  }

  /// Returns the patch around a point. A point outside the picture is moved to its edge.
  func patch(at middle: Pixel) -> Patch {
    let x = (middle.x > 0 ? min(middle.x, Float(width)) : 0) - Float(Patch.side / 2)
    let y = (middle.y > 0 ? min(middle.y, Float(height)) : 0) - Float(Patch.side / 2)
    // Adding the margin makes both coordinates positive, so that truncating them rounds down.
    let left = Int(x + Float(Self.margin)) - Self.margin
    let top = Int(y + Float(Self.margin)) - Self.margin
    return Patch(corner: row(top) + left, stride: stride, fraction: Pixel(x - Float(left), y - Float(top)))
  }

  var meanAndContrast: (mean: Double, contrast: Double) {
    var sum = 0.0
    var squares = 0.0
    for y in 0..<height {
      for value in UnsafeBufferPointer(start: row(y), count: width) {
        sum += Double(value)
        squares += Double(value * value)
      }
    }
    let count = Double(width * height)
    return (sum / count, max(0, squares / count - sum * sum / (count * count)).squareRoot())
  }

  /// The strength of the sharpest 2% of the detail. A subject in focus in front of a soft background so counts as
  /// sharp.
  var sharpness: Double {
    let rows = Swift.stride(from: 0, to: height, by: 3)
    var counts = [Int](repeating: 0, count: 256)
    for y in rows {
      let line = row(y)
      for x in 0..<width {
        let around = line[x &- 1] + line[x &+ 1] + line[x &- stride] + line[x &+ stride]
        counts[Int(min(abs(4 * line[x] - around), 255))] += 1
      }
    }
    var remaining = counts.reduce(0, +) / 50
    for strength in (0..<256).reversed() {
      remaining -= counts[strength]
      if remaining < 0 { return Double(strength) }
    }
    return 0
  }
}

/// A position in a grey picture, or a step across it.
typealias Pixel = SIMD2<Float>

extension Pixel {
  var length: Float { (x * x + y * y).squareRoot() }
}
