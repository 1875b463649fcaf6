import Basics
import Platform

/// Where a file's data ends, and a hash of its last bytes. If a later version of the file continues from there, it is
/// the same picture, now completely copied, although its content ID differs.
package struct FileEnd: Sendable {
  private static let sampleSize = 32_768

  /// The end of the data without trailing zeros. Some programs give a file its full length before they fill it.
  package let offset: Int
  /// A hash of the last bytes before `offset`, and of the picture's size.
  package let hash: Int

  package init(offset: Int, hash: Int) {
    self.offset = offset
    self.hash = hash
  }

  /// Finds the end of a file's data. It blocks.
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

  /// Returns whether the file has grown beyond this end, and still has the same bytes just before it. It blocks.
  func isContinued(by file: File, endingAt later: FileEnd, showing size: PixelSize) throws -> Bool {
    try later.offset > offset && Self.hash(of: file, before: offset, size: size) == hash
  }

  private static func hash(of file: File, before end: Int, size: PixelSize) throws -> Int {
    let start = max(0, end - sampleSize)
    return ContentHasher.short(try file.read(count: end - start, at: start), seed: size.pixelCount)
  }
}
