import Basics
import CLinux
import Glibc
import Synchronization

/// Operations on files and directories by path. All of them block.
package enum FileSystem {
  package struct Entry: Sendable {
    package let name: BytePath
    /// The status of the entry itself. A link is not followed.
    package let status: FileStatus

    package init(name: BytePath, status: FileStatus) {
      self.name = name
      self.status = status
    }
  }

  package static func exists(_ path: BytePath) -> Bool { (try? FileStatus(path, followingLinks: false)) != nil }
  package static func isDirectory(_ path: BytePath) -> Bool { (try? FileStatus(path))?.kind == .directory }

  package static func isRemote(_ path: BytePath) -> Bool { path.withCString(likeness_is_remote) }

  /// Matches a name against a pattern with shell wildcards, ignoring letter case.
  package static func name(_ name: String, matches pattern: String) -> Bool { likeness_matches(pattern, name) }

  package static func checkWritable(_ path: BytePath) throws {
    try pathCall("write to", path) { access($0, W_OK) }
  }

  /// Returns the absolute path with all links resolved. Any trailing part that does not exist is kept as it is.
  package static func resolve(_ path: BytePath) -> BytePath {
    if let resolved = path.withCString({ realpath($0, nil) }) {
      defer { free(resolved) }
      return BytePath(cString: resolved)
    }
    if path.parent == path { return path }
    return path.name.bytes.isEmpty ? resolve(path.parent) : resolve(path.parent) / path.name
  }

  /// Creates the directory and its missing parents.
  package static func makeDirectory(_ path: BytePath, permissions: Int = 0o700) throws {
    if isDirectory(path) { return }
    if !exists(path.parent) && path.parent != path { try makeDirectory(path.parent, permissions: permissions) }
    do {
      try pathCall("create", path) { mkdir($0, mode_t(permissions)) }
    } catch _ where isDirectory(path) {
      // Another process created the directory first.
    }
  }

  /// Creates an empty file that only the user can read, unless it exists. An existing file is never opened, because
  /// closing it would drop this process's locks on it.
  package static func createPrivateFile(_ path: BytePath) throws {
    guard !exists(path) else { return }
    if path.withCString({ mknod($0, S_IFREG | 0o600, 0) }) == 0 || errno == EEXIST { return }
    // Some network file systems do not support `mknod`.
    _ = try File(path, flags: O_WRONLY | O_CREAT, operation: "create")
  }

  package static func setPermissions(_ path: BytePath, to permissions: Int) throws {
    try pathCall("protect", path) { chmod($0, mode_t(permissions)) }
  }

  /// Returns the entries in the directory's own order, without "." and "..".
  package static func list(_ path: BytePath) throws -> [Entry] {
    guard let directory = path.withCString(opendir) else { throw SystemError("list", path) }
    defer { closedir(directory) }
    let descriptor = dirfd(directory)
    let chunks = try names(in: directory, at: path).chunks(of: 64)
    let results = Mutex([Result<[Entry], any Error>](repeating: .success([]), count: chunks.count))
    // These `stat` calls are most of a rescan, and on a network share each one is a round trip, so they run in
    // parallel.
    WorkerPool.parallel(count: chunks.count, threads: Processors.usable) { index in
      let entries = Result { try chunks[index].compactMap { try entry($0, in: descriptor, at: path) } }
      results.withLock { $0[index] = entries }
    }
    return try results.withLock { $0 }.flatMap { try $0.get() }
  }

  private static func names(in directory: OpaquePointer, at path: BytePath) throws -> [BytePath] {
    let nameOffset = MemoryLayout<dirent>.offset(of: \.d_name) ?? 0
    var names: [BytePath] = []
    while true {
      errno = 0
      guard let entry = readdir(directory) else {
        if errno != 0 { throw SystemError("list", path) }
        return names
      }
      let name = (UnsafeRawPointer(entry) + nameOffset).assumingMemoryBound(to: CChar.self)
      if strcmp(name, ".") != 0 && strcmp(name, "..") != 0 { names.append(BytePath(cString: name)) }
    }
  }

  /// Returns nil for a file that has disappeared since it was listed.
  private static func entry(_ name: BytePath, in directory: Int32, at path: BytePath) throws -> Entry? {
    var status = stat()
    let code = name.withCString { fstatat(directory, $0, &status, AT_SYMLINK_NOFOLLOW) == 0 ? 0 : errno }
    if code == ENOENT { return nil }
    guard code == 0 else { throw SystemError("list", path, code: code) }
    return Entry(name: name, status: FileStatus(status))
  }

  package static func hasEntries(_ path: BytePath) throws -> Bool {
    guard let directory = path.withCString(opendir) else { throw SystemError("list", path) }
    defer { closedir(directory) }
    // The first two entries may be "." and "..", so it takes a third to show that there is content.
    return (0..<3).allSatisfy { _ in readdir(directory) != nil }
  }

  /// Removes a file, a link or an empty directory. It is no error if there is none.
  package static func remove(_ path: BytePath) throws {
    do {
      try pathCall("remove", path) { Glibc.remove($0) }
    } catch let error as SystemError where error.isMissing {}
  }

  package static func move(_ source: BytePath, to target: BytePath) throws {
    _ = try target.withCString { target in try pathCall("move", source) { rename($0, target) } }
  }

  /// Moves a file like `move`, but fails if the target's name is taken.
  package static func moveBack(_ source: BytePath, to target: BytePath) throws {
    _ = try source.withCString { source in
      try pathCall("bring back", target) { likeness_rename_without_replacing(source, $0) }
    }
  }

  /// Flushes the directory, so that a rename or a new file in it survives a power cut.
  package static func sync(directory path: BytePath) throws {
    let directory = try File(path, flags: O_RDONLY | O_DIRECTORY, operation: "write to")
    // Some network file systems cannot flush a directory, and have already stored the change.
    if fsync(directory.descriptor) != 0 && errno != EINVAL { throw SystemError("write to", path) }
  }

  package static func link(_ path: BytePath, to target: BytePath) throws {
    _ = try target.withCString { target in try pathCall("create", path) { symlink(target, $0) } }
  }

  /// Returns how many bytes an ordinary user may still write to the disk that holds this file.
  static func freeBytes(at path: BytePath) throws -> Int {
    var disk = statvfs()
    try pathCall("find", path) { statvfs($0, &disk) }
    return Int(clamping: disk.f_bavail.multipliedReportingOverflow(by: disk.f_frsize).partialValue)
  }

  /// Returns the total size of the files directly inside a directory, or 0 if the directory is missing.
  package static func size(ofDirectory path: BytePath) -> Int {
    ((try? list(path)) ?? []).reduce(0) { $0 + ($1.status.kind == .file ? $1.status.size : 0) }
  }
}

extension BytePath {
  package init(cString: UnsafePointer<CChar>) {
    self.init(bytes: UnsafeRawBufferPointer(start: cString, count: strlen(cString)))
  }
}
