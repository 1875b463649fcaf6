import Basics
import Glibc

/// What `stat` reports about a file.
package struct FileStatus: Sendable {
  package enum Kind: Sendable { case file, directory, link, special }

  /// Identifies a file or directory, by whatever path it is reached.
  package struct Identity: Hashable, Sendable {
    package let device: Int
    package let inode: Int

    package init(device: Int, inode: Int) {
      self.device = device
      self.inode = inode
    }
  }

  package let kind: Kind
  package let size: Int
  /// The modification time, in nanoseconds since 1970.
  package let modified: Int
  package let identity: Identity
  package let permissions: Int
  /// A number that changes when the file is written to or replaced. It includes the inode's change time, so no program
  /// can set it back.
  package let version: Int

  init(_ status: stat) {
    switch status.st_mode & S_IFMT {
    case S_IFREG: kind = .file
    case S_IFDIR: kind = .directory
    case S_IFLNK: kind = .link
    default: kind = .special
    }
    size = status.st_size
    modified = status.st_mtim.tv_sec &* 1_000_000_000 &+ status.st_mtim.tv_nsec
    identity = Identity(device: Int(truncatingIfNeeded: status.st_dev), inode: Int(truncatingIfNeeded: status.st_ino))
    permissions = Int(status.st_mode & 0o777)
    let changed = status.st_ctim.tv_sec &* 1_000_000_000 &+ status.st_ctim.tv_nsec
    version = [identity.inode, size, modified].reduce(changed) { $0 &* 1_000_003 &+ $1 }
  }

  package init(_ path: BytePath, followingLinks: Bool = true) throws {
    var status = stat()
    try pathCall("find", path) { fstatat(AT_FDCWD, $0, &status, followingLinks ? 0 : AT_SYMLINK_NOFOLLOW) }
    self.init(status)
  }
}
