import Basics
import Media
import Platform

extension Bitmap {
  /// A grey TIFF of eight pixels square, with a page for each shade.
  package static func tiff(pagesOfShades shades: [Int]) -> [UInt8] {
    let pageLength = 2 + 8 * 12 + 4 + 64
    let pages = shades.enumerated().flatMap { number, shade -> [UInt8] in
      let end = 8 + (number + 1) * pageLength
      let entries = [(256, 8), (257, 8), (258, 8), (259, 1), (262, 1), (273, end - 64), (278, 8), (279, 64)]
      let fields: [UInt8] = entries.flatMap { bytes($0, 2) + bytes(4, 2) + bytes(1, 4) + bytes($1, 4) }
      let next = bytes(number == shades.count - 1 ? 0 : end, 4)
      return bytes(entries.count, 2) + fields + next + Array(repeating: UInt8(shade), count: 64)
    }
    return Array("II*\0".utf8) + bytes(8, 4) + pages
  }

  /// The smallest DNG that LibRaw takes: this picture as the JPEG preview, and a black sensor of the same size.
  /// - Parameter lossySensor: JPEG data in place of the black sensor.
  package func dng(lossySensor: [UInt8]? = nil) throws -> [UInt8] {
    func directory(_ entries: [(tag: Int, value: Int)]) -> [UInt8] {
      let fields = entries.flatMap { tag, value -> [UInt8] in
        // The version is four bytes and the maker four letters; every other field is one long.
        let (type, count) = tag == 50706 ? (1, 4) : tag == 271 || tag == 272 ? (2, 4) : (4, 1)
        return bytes(tag, 2) + bytes(type, 2) + bytes(count, 4) + bytes(value, 4)
      }
      return (bytes(entries.count, 2) + fields + repeatElement(0, count: 256)).prefix(256).map { $0 }
    }
    let preview = try jpeg()
    let sensor = lossySensor ?? Array(repeating: 0, count: width * height * 2)
    let (bits, compression, kind, samples) = lossySensor == nil ? (16, 1, 32803, 1) : (8, 34892, 34892, 3)
    let first = directory([
      (254, 1), (256, width), (257, height), (258, 8), (259, 7), (262, 6), (271, 0x6D6143), (272, 0x656E4F), (273, 520),
      (277, 3), (279, preview.count), (330, 264), (50706, 0x0401),
    ])
    let second = directory([
      (254, 0), (256, width), (257, height), (258, bits), (259, compression), (262, kind), (273, 520 + preview.count),
      (277, samples),
      (279, sensor.count),
    ])
    return Array("II*\0".utf8) + bytes(8, 4) + first + second + preview + sensor
  }
}

/// With the least significant byte first.
private func bytes(_ value: Int, _ count: Int) -> [UInt8] {
  (0..<count).map { UInt8(truncatingIfNeeded: value >> (8 * $0)) }
}

extension Sandbox {
  /// It shows the photo's picture, which is evidence that the two are a pair.
  package func addRawFile(_ name: String, showing photo: BytePath) throws {
    try (photos / name).write(Photo.decode(photo, longSide: .max, cancellation: Cancellation()).dng())
  }
}
