import Basics
import Media

extension Bitmap {
  /// The smallest DNG that LibRaw takes: this picture as the JPEG preview, and a black sensor of the same size.
  /// - Parameter lossySensor: JPEG data in place of the black sensor.
  package func dng(lossySensor: [UInt8]? = nil) throws -> [UInt8] {
    func bytes(_ value: Int, _ count: Int) -> [UInt8] {
      (0..<count).map { UInt8(truncatingIfNeeded: value >> (8 * $0)) }
    }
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
