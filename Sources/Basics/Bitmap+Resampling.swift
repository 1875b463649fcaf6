extension Bitmap {
  package func limited(toLongSide side: Int) -> Bitmap { resampled(to: size.limited(toLongSide: side)) }

  /// Cuts out `region` and scales it in one pass: by area when shrinking, and linearly when enlarging.
  ///
  /// This is written by hand because it is several times as fast as libswscale on RGB pixels, as `Benchmarks/run
  /// pixels` shows. libswscale also cannot crop at a fraction of a pixel.
  package func resampled(_ region: Box = .whole, to target: PixelSize) -> Bitmap {
    if region == .whole && target == size { return self }
    let across = Taps(start: region.x * Double(width), length: region.width * Double(width), width, target.width)
    let down = Taps(start: region.y * Double(height), length: region.height * Double(height), height, target.height)
    let firstColumn = across.first[0]
    let span = (across.first[target.width - 1] + across.count - firstColumn) * 3
    // The line has one spare value, because the three channels of a pixel are loaded as a vector of four.
    let line = UnsafeMutablePointer<UInt16>.allocate(capacity: span + 1)
    line.initialize(repeating: 0, count: span + 1)
    defer { line.deallocate() }

    return Bitmap(width: target.width, height: target.height) { output in
      pixels.withUnsafeBufferPointer { source in
        guard let source = source.baseAddress else { return }
        for row in 0..<target.height {
          line.update(repeating: 0, count: span)
          for tap in 0..<down.count {
            let weight = down.weights[row * down.count + tap]
            let input = source + ((down.first[row] + tap) * width + firstColumn) * 3
            if weight > 0 { for index in 0..<span { line[index] &+= UInt16(input[index]) &* weight } }
          }
          across.apply(to: line, startingAt: firstColumn, into: output + row * target.width * 3)
        }
      }
    }
  }
}

/// The filter for one axis. For each output position it has the first input position, and weights that add up to 256.
private struct Taps {
  let count: Int
  var first: [Int] = []
  var weights: [UInt16] = []

  init(start: Double, length: Double, _ inputs: Int, _ outputs: Int) {
    let step = length / Double(outputs)
    let footprint = max(step, 1)
    count = min(Int(footprint.rounded(.up)) + 1, inputs)
    for output in 0..<outputs {
      let centre = start + (Double(output) + 0.5) * step
      let low = max(0, min(centre - footprint / 2, Double(inputs) - footprint))
      let index = min(Int(low), inputs - count)
      first.append(index)
      var given = 0
      for tap in 1...count {
        let covered = tap == count ? 1 : max(0, min((Double(index + tap) - low) / footprint, 1))
        let total = Int(covered * 256 + 0.5)
        weights.append(UInt16(total - given))
        given = total
      }
    }
  }

  func apply(to line: UnsafePointer<UInt16>, startingAt firstColumn: Int, into output: UnsafeMutablePointer<UInt8>) {
    first.withUnsafeBufferPointer { first in
      weights.withUnsafeBufferPointer { weights in
        for column in 0..<first.count {
          let input = UnsafeRawPointer(line + (first[column] &- firstColumn) &* 3)
          var sum = SIMD4<UInt32>(repeating: 1 << 15)
          for tap in 0..<count {
            let pixel = input.loadUnaligned(fromByteOffset: tap &* 6, as: SIMD4<UInt16>.self)
            sum &+= SIMD4<UInt32>(truncatingIfNeeded: pixel) &* UInt32(weights[column &* count &+ tap])
          }
          sum &>>= 16
          output[column &* 3] = UInt8(truncatingIfNeeded: sum.x)
          output[column &* 3 &+ 1] = UInt8(truncatingIfNeeded: sum.y)
          output[column &* 3 &+ 2] = UInt8(truncatingIfNeeded: sum.z)
        }
      }
    }
  }
}
