import Basics
import CLinux
import Glibc

/// A file that appears under its name whole or not at all.
package final class PendingFile: Sendable {
  package let file: File
  private let target: BytePath

  package init(_ target: BytePath, permissions: Int = 0o666) throws {
    self.target = target
    let temporary = target.parent / ".likeness-\(ShortID.random()).part"
    do {
      file = try File(temporary, flags: O_RDWR | O_CREAT | O_EXCL, permissions: permissions, operation: "write")
    } catch let error as SystemError {
      throw SystemError("write", target, code: error.code)
    }
  }

  deinit { _ = file.path.withCString(unlink) }

  package func commit(replacing: Bool) throws {
    try systemCall("write", target) { fsync(file.descriptor) }
    _ = try file.path.withCString { source in
      try pathCall("write", target) { replacing ? rename(source, $0) : likeness_rename_without_replacing(source, $0) }
    }
  }

  package static func write(_ bytes: [UInt8], to target: BytePath, permissions: Int = 0o666, replacing: Bool = true)
    throws
  {
    let pending = try PendingFile(target, permissions: permissions)
    do {
      try pending.file.write(bytes)
    } catch let error as SystemError {
      throw SystemError("write", target, code: error.code)
    }
    try pending.commit(replacing: replacing)
  }
}
