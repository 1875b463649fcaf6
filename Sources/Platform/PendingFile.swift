import Basics
import CLinux
import Glibc

/// A file that appears under its name whole or not at all.
package final class PendingFile: Sendable {
  /// The file to write to. Its errors name the target.
  package let file: File
  private let target: BytePath
  private let temporary: BytePath
  /// Whether the file has no name until it is complete, so that not even a killed process leaves a part of it behind.
  /// Not every file system allows this.
  private let isNameless: Bool

  package init(_ target: BytePath, permissions: Int = 0o666) throws {
    self.target = target
    let temporary = target.parent / ".likeness-\(ShortID.random()).part"
    self.temporary = temporary
    guard !FileSystem.isDirectory(target) else { throw SystemError("write", target, code: EISDIR) }
    let nameless =
      FileSystem.exists(Self.descriptors)
      ? target.parent.withCString { likeness_open_nameless($0, mode_t(permissions)) } : -1
    isNameless = nameless >= 0
    file = File(
      target,
      owning: isNameless
        ? nameless
        : try systemCall("write", target) {
          temporary.withCString { open($0, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, mode_t(permissions)) }
        })
  }

  private static let descriptors = BytePath("/proc/self/fd")

  /// A path under which a library can open the file before it is complete.
  package var openPath: BytePath { isNameless ? Self.descriptors / "\(file.descriptor)" : temporary }

  deinit { _ = temporary.withCString(unlink) }

  package func commit(replacing: Bool) throws {
    try systemCall("write", target) { fsync(file.descriptor) }
    try temporary.withCString { source in
      if isNameless {
        try systemCall("write", target) {
          linkat(AT_FDCWD, "\(openPath)", AT_FDCWD, source, AT_SYMLINK_FOLLOW)
        }
      }
      try pathCall("write", target) { replacing ? rename(source, $0) : likeness_rename_without_replacing(source, $0) }
    }
  }

  package static func write(_ bytes: [UInt8], to target: BytePath, permissions: Int = 0o666, replacing: Bool = true)
    throws
  {
    let pending = try PendingFile(target, permissions: permissions)
    try pending.file.write(bytes)
    try pending.commit(replacing: replacing)
  }
}
