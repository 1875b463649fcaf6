import Glibc

/// A file that is mapped into memory, followed in the same block by an appendix of further bytes.
///
/// It is safe to share between threads because nothing writes to it.
package final class MappedFile: @unchecked Sendable {
  package let bytes: UnsafeRawBufferPointer
  private let start: UnsafeMutableRawPointer
  private let fileSize: Int

  /// Returns the offset at which the appendix begins, for a file of this size.
  package static func appendixOffset(after size: Int) -> Int {
    let pageSize = Int(getpagesize())
    return (size + pageSize - 1) / pageSize * pageSize
  }

  package init(_ file: File, size: Int, appendix: [UInt8]) throws {
    let offset = Self.appendixOffset(after: size)
    let block = mmap(nil, offset + appendix.count, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)
    guard let block, block != MAP_FAILED else { throw SystemError("map", file.path) }
    start = block
    fileSize = size
    bytes = UnsafeRawBufferPointer(start: block, count: offset + appendix.count)
    guard mmap(block, size, PROT_READ, MAP_PRIVATE | MAP_FIXED, file.descriptor, 0) != MAP_FAILED,
      mprotect(block + offset, appendix.count, PROT_READ | PROT_WRITE) == 0
    else { throw SystemError("map", file.path) }
    (block + offset).copyMemory(from: appendix, byteCount: appendix.count)
  }

  deinit { munmap(start, bytes.count) }

  /// Releases the file's pages from the process's memory. The kernel loads a page again if it is read later.
  package func dropPages() { madvise(start, fileSize, MADV_DONTNEED) }
}
