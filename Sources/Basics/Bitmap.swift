/// A picture in memory, as rows of interleaved 8-bit sRGB pixels without padding.
package struct Bitmap: Equatable, Sendable {
  package let width: Int
  package let height: Int
  package var pixels: [UInt8]

  package init(width: Int, height: Int, pixels: [UInt8]) {
    precondition(width > 0 && height > 0 && pixels.count == width * height * 3)
    self.width = width
    self.height = height
    self.pixels = pixels
  }

  /// Makes a black picture, and lets `fill` write its pixels.
  package init(width: Int, height: Int, fill: (UnsafeMutablePointer<UInt8>) throws -> Void = { _ in }) rethrows {
    var pixels = [UInt8](repeating: 0, count: width * height * 3)
    try pixels.withUnsafeMutableBufferPointer { try $0.baseAddress.map(fill) }
    self.init(width: width, height: height, pixels: pixels)
  }

  package var size: PixelSize { PixelSize(width: width, height: height) }

  /// Returns this picture on a black canvas. Whatever does not fit is cut off.
  package func placed(on canvas: PixelSize, x: Int = 0, y: Int = 0) -> Bitmap {
    if canvas == size && x == 0 && y == 0 { return self }
    var placed = Bitmap(width: canvas.width, height: canvas.height) { _ in }
    placed.paste(self, x: x, y: y)
    return placed
  }

  /// Copies `part` into this picture. Whatever does not fit is cut off.
  package mutating func paste(_ part: Bitmap, x: Int, y: Int) {
    let length = min(part.width, width - x) * 3
    for row in 0..<min(part.height, height - y) {
      let target = ((y + row) * width + x) * 3
      let source = row * part.width * 3
      pixels.replaceSubrange(target..<target + length, with: part.pixels[source..<source + length])
    }
  }
}

package struct PixelSize: Hashable, Sendable {
  package var width: Int
  package var height: Int

  package init(width: Int, height: Int) {
    self.width = width
    self.height = height
  }
  package init(side: Int) { self.init(width: side, height: side) }

  package var longSide: Int { max(width, height) }
  package var pixelCount: Int { width * height }
  package var shortSide: Int { min(width, height) }
  package var aspect: Double { Double(width) / Double(max(height, 1)) }
  package var transposed: PixelSize { PixelSize(width: height, height: width) }

  package func scaled(by factor: Double) -> PixelSize {
    PixelSize(
      width: max(1, Int((Double(width) * factor).rounded())), height: max(1, Int((Double(height) * factor).rounded())))
  }

  /// Returns the largest size with these proportions that fits inside `bounds`.
  package func fitted(in bounds: PixelSize) -> PixelSize {
    scaled(by: min(Double(bounds.width) / Double(max(width, 1)), Double(bounds.height) / Double(max(height, 1))))
  }

  package func limited(toLongSide side: Int) -> PixelSize {
    longSide > side ? fitted(in: PixelSize(side: side)) : self
  }
}
