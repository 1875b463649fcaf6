extension Bitmap {
  /// Halves both sides by averaging each square of four pixels. An odd last row or column is dropped.
  ///
  /// This is written by hand because it is several times as fast as libswscale, as `Benchmarks/run pixels` shows.
  package func halved() -> Bitmap {
    guard size.shortSide > 1 else { return self }
    let rowBytes = width * 3
    let halfWidth = width / 2
    // First each byte gets the mean of the square that starts at it, in a loop that the compiler can vectorize. Then
    // every other pixel is copied from those means.
    let means = UnsafeMutablePointer<UInt8>.allocate(capacity: rowBytes)
    defer { means.deallocate() }
    return Bitmap(width: halfWidth, height: height / 2) { output in
      pixels.withUnsafeBufferPointer { source in
        guard let source = source.baseAddress else { return }
        for row in 0..<height / 2 {
          let upper = source + row * 2 * rowBytes
          let lower = upper + rowBytes
          for index in 0..<rowBytes - 3 {
            let left = UInt16(upper[index]) &+ UInt16(lower[index])
            let right = UInt16(upper[index &+ 3]) &+ UInt16(lower[index &+ 3])
            means[index] = UInt8(truncatingIfNeeded: (left &+ right &+ 2) &>> 2)
          }
          let target = UnsafeMutableRawPointer(output + row * halfWidth * 3)
          for column in 0..<halfWidth { (target + column &* 3).copyMemory(from: means + column &* 6, byteCount: 3) }
        }
      }
    }
  }
}
