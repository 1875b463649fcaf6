import Basics
import CFFmpeg

/// Frames in YUV 4:2:0, which is what the encoder takes.
extension RawFrame {
  /// Makes a frame whose pixels are yet to be written.
  convenience init(planesOf size: PixelSize) throws {
    try self.init()
    pointer.pointee.format = AV_PIX_FMT_YUV420P.rawValue
    pointer.pointee.width = Int32(size.width)
    pointer.pointee.height = Int32(size.height)
    try FFmpeg.check(av_frame_get_buffer(pointer, 0), "a frame cannot be made")
  }

  func hasBrightness(of other: RawFrame) -> Bool {
    guard let own = plane(0), let theirs = other.plane(0) else { return false }
    return (0..<own.height).allSatisfy {
      memcmp(own.start + $0 * own.stride, theirs.start + $0 * theirs.stride, own.width) == 0
    }
  }

  /// Cuts a region out of a frame, and scales it linearly to a size that is at most a little smaller.
  ///
  /// This is written by hand because a slow drift must move by fractions of a pixel. FFmpeg's `zoompan` and `crop` move
  /// by two pixels at a time, which trembles, and its `perspective` takes longer than the encoding.
  func cropped(to region: Box, size: PixelSize) throws -> RawFrame {
    let result = try RawFrame(planesOf: size)
    for index in 0..<3 {
      guard let source = plane(index), let target = result.plane(index) else { throw Problem.outOfMemory }
      Self.scale(region, of: source, into: target)
    }
    return result
  }

  private typealias Plane = (start: UnsafeMutablePointer<UInt8>, stride: Int, width: Int, height: Int)

  private func plane(_ index: Int) -> Plane? {
    let header = pointer.pointee
    let stride = [header.linesize.0, header.linesize.1, header.linesize.2][index]
    let shrink = index == 0 ? 1 : 2
    return header.extended_data[index].map {
      ($0, Int(stride), Int(header.width) / shrink, Int(header.height) / shrink)
    }
  }

  /// Returns for each output position the first of the two inputs that it lies between, and the second's weight out of
  /// 256.
  private static func taps(from start: Double, length: Double, inputs: Int, outputs: Int) -> [(
    first: Int, weight: UInt16
  )] {
    (0..<outputs).map { output in
      let position = (start + length * (Double(output) + 0.5) / Double(outputs)) * Double(inputs) - 0.5
      let first = Int(position.clamped(to: 0...Double(max(0, inputs - 2))))
      return (first, UInt16((position - Double(first)).clamped(to: 0...1) * 256))
    }
  }

  private static func scale(_ region: Box, of source: Plane, into target: Plane) {
    let columns = taps(from: region.x, length: region.width, inputs: source.width, outputs: target.width)
    let rows = taps(from: region.y, length: region.height, inputs: source.height, outputs: target.height)
    let used = columns[0].first..<min(source.width, columns[target.width - 1].first + 2)
    let line = UnsafeMutablePointer<UInt16>.allocate(capacity: source.width + 1)
    line.initialize(repeating: 0, count: source.width + 1)
    defer { line.deallocate() }
    columns.withUnsafeBufferPointer { columns in
      for (y, row) in rows.enumerated() {
        let upper = source.start + row.first * source.stride
        let lower = source.start + min(row.first + 1, source.height - 1) * source.stride
        let rest = 256 &- row.weight
        for x in used { line[x] = UInt16(upper[x]) &* rest &+ UInt16(lower[x]) &* row.weight }
        let output = target.start + y * target.stride
        for x in 0..<target.width {
          let (first, weight) = (columns[x].first, UInt32(columns[x].weight))
          let sum = UInt32(line[first]) &* (256 &- weight) &+ UInt32(line[first &+ 1]) &* weight
          output[x] = UInt8(truncatingIfNeeded: (sum &+ 32768) &>> 16)
        }
      }
    }
  }
}
