import Basics
import CArchive

/// Writes a zip file. Every call blocks.
///
/// Photos do not compress, but the entries are still deflated, at the fastest level. libarchive writes each entry's
/// length after its data, and a program that reads a zip as a stream can only find the end of data that is deflated.
package final class ZipWriter {
  private let file: File
  private let archive = archive_write_new()

  package init(into file: File) throws {
    self.file = file
    try check(archive_write_set_format_zip(archive))
    try check(archive_write_set_options(archive, "zip:compression=deflate,zip:compression-level=1"))
    try check(archive_write_open_fd(archive, file.descriptor))
  }

  deinit {
    // Without this, freeing the archive would first pad an unfinished entry to its full size, which may be gigabytes.
    archive_write_fail(archive)
    archive_write_free(archive)
  }

  /// - Parameter modified: The modification time, in seconds since 1970.
  package func beginEntry(named name: String, size: Int, modified: Int) throws {
    try check(likeness_write_zip_header(archive, name, Int64(size), modified))
  }

  package func write(_ bytes: [UInt8]) throws {
    guard archive_write_data(archive, bytes, bytes.count) == bytes.count else { throw failure }
  }

  package func finish() throws { try check(archive_write_close(archive)) }

  private func check(_ status: Int32) throws {
    guard status >= ARCHIVE_WARN else { throw failure }
  }

  private var failure: any Error {
    let code = archive_errno(archive)
    let reason = archive_error_string(archive).map { String(cString: $0) } ?? "a file changed meanwhile"
    return code > 0 ? SystemError("write", file.path, code: code) : Problem("cannot write \(file.path): \(reason)")
  }
}
