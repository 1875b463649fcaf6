import Basics
import Platform

/// Where a file's data ends, and with what. A later version of the file that goes on from there is the same picture,
/// completed, although its content ID differs.
package struct FileEnd: Sendable {
  private static let sampleSize = 32_768

  /// Without the zeros that follow, since some programs give a file its whole length before they fill it.
  package let offset: Int
  /// Of the last bytes before that, and of the picture's size.
  package let hash: Int

  package init(offset: Int, hash: Int) {
    self.offset = offset
    self.hash = hash
  }

  /// Blocks.
  static func of(_ file: File, showing size: PixelSize) throws -> FileEnd {
    var end = try file.status.size
    while end > 0 {
      let start = max(0, end - sampleSize)
      if let last = try file.read(count: end - start, at: start).lastIndex(where: { $0 != 0 }) {
        end = start + last + 1
        break
      }
      end = start
    }
    return FileEnd(offset: end, hash: try hash(of: file, before: end, size: size))
  }

  /// Blocks.
  func isContinued(by file: File, endingAt later: FileEnd, showing size: PixelSize) throws -> Bool {
    try later.offset > offset && Self.hash(of: file, before: offset, size: size) == hash
  }

  private static func hash(of file: File, before end: Int, size: PixelSize) throws -> Int {
    let start = max(0, end - sampleSize)
    return ContentHasher.short(try file.read(count: end - start, at: start), seed: size.pixelCount)
  }
}
