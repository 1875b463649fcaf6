import Basics
import Foundation
import Glibc

/// An open file. It is closed when its last reference goes away.
package final class File: Sendable {
  private static let chunkSize = 1 << 22

  package let path: BytePath
  package let descriptor: Int32

  init(_ path: BytePath, owning descriptor: Int32) {
    self.path = path
    self.descriptor = descriptor
  }

  convenience init(_ path: BytePath, flags: Int32, operation: String) throws {
    self.init(path, owning: try pathCall(operation, path) { open($0, flags | O_CLOEXEC, 0o600) })
  }

  /// Refuses anything but a regular file, since reading a FIFO would hang.
  package convenience init(reading path: BytePath) throws {
    try self.init(path, flags: O_RDONLY | O_NONBLOCK, operation: "read")
    let kind = try status.kind
    guard kind == .file else { throw SystemError("read", path, code: kind == .directory ? EISDIR : EINVAL) }
  }

  deinit { close(descriptor) }

  package var status: FileStatus {
    get throws {
      var status = stat()
      try systemCall("read", path) { fstat(descriptor, &status) }
      return FileStatus(status)
    }
  }

  /// Fills `buffer`, or stops at the end of the file. Returns the number of bytes read.
  package func read(into buffer: UnsafeMutableRawBufferPointer, at offset: Int) throws -> Int {
    var done = 0
    while done < buffer.count, let start = buffer.baseAddress {
      let count = try systemCall("read", path) { pread(descriptor, start + done, buffer.count - done, offset + done) }
      if count == 0 { break }
      done += count
    }
    return done
  }

  package func read(count: Int, at offset: Int = 0) throws -> [UInt8] {
    try [UInt8](unsafeUninitializedCapacity: count) { buffer, filled in
      filled = try read(into: UnsafeMutableRawBufferPointer(start: buffer.baseAddress, count: count), at: offset)
    }
  }

  package func readAll(limit: Int) throws -> [UInt8] { try read(count: size(upTo: limit)) }

  /// Reads a text file that is in UTF-8, or that names another Unicode encoding with a byte-order mark.
  package func readText(limit: Int) throws -> String {
    _ = try size(upTo: limit)
    var encoding = String.Encoding.utf8
    do {
      // Foundation takes the path as a `String`, which cannot hold every file name, so it gets the descriptor's path.
      return try String(contentsOfFile: "/proc/self/fd/\(descriptor)", usedEncoding: &encoding)
    } catch {
      if let cause = (error as? CocoaError)?.underlying as? POSIXError {
        throw SystemError("read", path, code: cause.code.rawValue)
      }
      throw Problem("the encoding of \(path.name) is not known; save it as UTF-8")
    }
  }

  private func size(upTo limit: Int) throws -> Int {
    let size = try status.size
    guard size <= limit else { throw Problem("\(path) is larger than the limit of \(limit.asByteSize)") }
    return size
  }

  /// Copies the bytes and the modification time, which may be the only date that a picture has.
  package func copy(into target: File, cancellation: Cancellation) throws {
    let modified = try status.modified
    try forEachChunk(upTo: .max) { chunk, offset in
      try cancellation.check()
      try target.write(chunk, at: offset)
    }
    target.setModified(seconds: modified / 1_000_000_000, nanoseconds: modified % 1_000_000_000)
  }

  /// Sets the modification time, if the file system allows it.
  package func setModified(seconds: Int, nanoseconds: Int = 0) {
    let time = timespec(tv_sec: seconds, tv_nsec: nanoseconds)
    futimens(descriptor, [time, time])
  }

  /// Reads the bytes before `end` a few megabytes at a time.
  package func forEachChunk(upTo end: Int, _ body: ([UInt8], _ offset: Int) throws -> Void) throws {
    var offset = 0
    while case let chunk = try read(count: min(Self.chunkSize, end - offset), at: offset), !chunk.isEmpty {
      try body(chunk, offset)
      offset += chunk.count
    }
  }

  /// Compares the two files byte by byte.
  package func hasSameBytes(as other: File, cancellation: Cancellation) throws -> Bool {
    let size = try status.size
    guard try other.status.size == size else { return false }
    return try stride(from: 0, to: size, by: Self.chunkSize).allSatisfy { offset in
      try cancellation.check()
      let count = min(Self.chunkSize, size - offset)
      let (own, others) = (try read(count: count, at: offset), try other.read(count: count, at: offset))
      return own.count == count && others.count == count && memcmp(own, others, count) == 0
    }
  }

  func empty() throws {
    try systemCall("write", path) { ftruncate(descriptor, 0) }
  }

  func setPermissions(_ permissions: Int) throws {
    try systemCall("protect", path) { fchmod(descriptor, mode_t(permissions)) }
  }

  package func write(_ bytes: [UInt8], at offset: Int = 0) throws {
    try bytes.withUnsafeBytes { try write($0, at: offset) }
  }

  package func write(_ buffer: UnsafeRawBufferPointer, at offset: Int) throws {
    var done = 0
    while done < buffer.count, let start = buffer.baseAddress {
      done += try systemCall("write", path) { pwrite(descriptor, start + done, buffer.count - done, offset + done) }
    }
  }
}
