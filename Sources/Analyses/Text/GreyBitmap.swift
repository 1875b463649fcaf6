import Basics

/// A picture with one byte of brightness for each pixel.
struct GreyBitmap {
  let width: Int
  let height: Int
  let pixels: [UInt8]

  var size: PixelSize { PixelSize(width: width, height: height) }

  init(size: PixelSize, fill: (UnsafeMutableBufferPointer<UInt8>) -> Void) {
    width = size.width
    height = size.height
    pixels = Array(unsafeUninitializedCapacity: size.pixelCount) { buffer, count in
      fill(buffer)
      count = size.pixelCount
    }
  }

  init(_ bitmap: Bitmap) {
    self.init(size: bitmap.size) { output in
      bitmap.pixels.withUnsafeBufferPointer { input in
        for index in 0..<bitmap.size.pixelCount {
          let (red, green, blue) = (input[index &* 3], input[index &* 3 &+ 1], input[index &* 3 &+ 2])
          output[index] = UInt8(truncatingIfNeeded: (UInt16(red) &* 5 &+ UInt16(green) &* 9 &+ UInt16(blue) &* 2) &>> 4)
        }
      }
    }
  }

  func halved() -> GreyBitmap {
    let half = PixelSize(width: width / 2, height: height / 2)
    return GreyBitmap(size: half) { output in
      pixels.withUnsafeBufferPointer { input in
        for y in 0..<half.height {
          let (upper, lower, target) = (2 * y * width, (2 * y + 1) * width, y * half.width)
          for x in 0..<half.width {
            let above = UInt16(input[upper &+ 2 &* x]) &+ UInt16(input[upper &+ 2 &* x &+ 1])
            let below = UInt16(input[lower &+ 2 &* x]) &+ UInt16(input[lower &+ 2 &* x &+ 1])
            output[target &+ x] = UInt8(truncatingIfNeeded: (above &+ below &+ 2) &>> 2)
          }
        }
      }
    }
  }

  /// Returns the brightness at a point, where a pixel's middle is at a half. The edge is repeated outside the picture.
  func brightness(x: Double, y: Double) -> Double {
    let (column, row) = ((x - 0.5).clamped(to: 0...Double(width - 1)), (y - 0.5).clamped(to: 0...Double(height - 1)))
    let (left, top) = (Int(column), Int(row))
    let (right, bottom) = (min(left + 1, width - 1), min(top + 1, height - 1))
    func across(_ y: Int) -> Double {
      let first = Double(pixels[y * width + left])
      return first + (Double(pixels[y * width + right]) - first) * (column - Double(left))
    }
    let upper = across(top)
    return upper + (across(bottom) - upper) * (row - Double(top))
  }
}
