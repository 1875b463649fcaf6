import Basics

/// A picture squeezed into a small grey square, which resizing, recompressing and retouching hardly change.
package struct Sketch: Sendable {
  static let side = 32
  /// The smallest standard deviation of the grey values, out of 255. A picture with less, such as a blank wall or a
  /// lens cap, looks like any other blank picture.
  private static let leastContrast: Float = 2

  /// The grey values row by row, and then the mean red, green and blue.
  package let bytes: [UInt8]

  /// Returns nil if the bytes do not have the length of a sketch.
  package init?(bytes: [UInt8]) {
    guard bytes.count == Self.side * Self.side + 3 else { return nil }
    self.bytes = bytes
  }

  /// Returns nil for a picture that is too small or too blank to be told from others.
  package init?(_ picture: Bitmap) {
    guard picture.size.shortSide >= Self.side else { return nil }
    let pixels = picture.resampled(to: PixelSize(side: Self.side)).pixels
    var total = SIMD3<Int>()
    let grey = stride(from: 0, to: pixels.count, by: 3).map { start in
      let colour = SIMD3(Int(pixels[start]), Int(pixels[start + 1]), Int(pixels[start + 2]))
      total &+= colour
      return UInt8(((colour &* SIMD3(77, 150, 29)).wrappedSum() + 128) >> 8)
    }
    bytes = grey + total.indices.map { UInt8(total[$0] / grey.count) }
    var spread = Correlation()
    for value in values { spread.add(value, value) }
    guard spread.deviations.first >= Self.leastContrast else { return nil }
  }

  package var values: [Float] { bytes.dropLast(3).map(Float.init) }

  var median: Double { Double(bytes.dropLast(3).sorted()[Self.side * Self.side / 2]) }

  /// Returns a brighter sketch. Values are clipped at white, as they are in an editor.
  func brightened(by factor: Double) -> Sketch {
    Sketch(bytes: bytes.map { UInt8(min(255, Double($0) * factor)) }) ?? self
  }

  /// Returns the largest difference between the two pictures' mean red, green or blue, out of 255.
  func colourDistance(to other: Sketch) -> Int {
    zip(bytes.suffix(3), other.bytes.suffix(3)).map { abs(Int($0) - Int($1)) }.max() ?? 0
  }
}
