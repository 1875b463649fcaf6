import Basics

/// The only way to write outside the data directory.
///
/// A file appears whole or not at all. It replaces an existing file only if the caller recognizes that file by its
/// content as one of its own kind. The user cannot override this. Every call blocks.
package struct WriteGuard: Sendable {
  /// Describes the existing files that a write may replace.
  package struct Replaceable: Sendable {
    /// A phrase for messages, such as "a video that Likeness exported".
    let kind: String
    let isAgreed: Bool
    let recognizes: @Sendable (File) throws -> Bool

    /// - Parameter isAgreed: Whether the user has agreed to replace the file. If not, the write throws `TargetExists`.
    package init(_ kind: String, isAgreed: Bool, recognizes: @escaping @Sendable (File) throws -> Bool) {
      self.kind = kind
      self.isAgreed = isAgreed
      self.recognizes = recognizes
    }
  }

  private let reserved: [BytePath]

  /// - Parameter reserved: Files and folders that must not be written to, including everything below them.
  package init(reserved: [BytePath] = []) { self.reserved = reserved }

  /// Checks that `path` may be written, and returns it with links resolved. `write` checks again, so this only serves
  /// to fail before long work.
  @discardableResult
  package func check(_ path: BytePath, replacing: Replaceable? = nil) throws -> BytePath {
    try inspect(path, replacing: replacing).target
  }

  /// Writes a file, and returns its path with links resolved. It keeps the permissions of a file that it replaces.
  @discardableResult
  package func write(
    to path: BytePath, permissions: Int = 0o666, replacing: Replaceable? = nil, fill: (File) throws -> Void
  ) throws -> BytePath {
    let (target, replaced) = try inspect(path, replacing: replacing)
    let pending = try PendingFile(target, permissions: replaced.map { $0.permissions & permissions } ?? permissions)
    try fill(pending.file)
    if let replaced {
      guard (try? FileStatus(target).version) == replaced.version else {
        throw Problem("\(target) has changed meanwhile, and is left as it is")
      }
      try? pending.file.setPermissions(replaced.permissions & permissions)
    }
    try pending.commit(replacing: replaced != nil)
    return target
  }

  /// Makes a temporary file beside `path`. It never gets a name, and disappears with its last reference.
  package func scratchFile(for path: BytePath) throws -> File { try PendingFile(unreserved(path)).file }

  /// Makes a symbolic link at `path`. Fails if the name is taken.
  package func link(_ path: BytePath, to original: BytePath) throws { try FileSystem.link(check(path), to: original) }

  /// Makes a folder and its missing parents. Returns its path with links resolved.
  @discardableResult
  package func makeFolder(_ path: BytePath, permissions: Int = 0o777) throws -> BytePath {
    let folder = try unreserved(path)
    try FileSystem.makeDirectory(folder, permissions: permissions)
    return folder
  }

  private func inspect(_ path: BytePath, replacing: Replaceable?) throws -> (target: BytePath, replaced: FileStatus?) {
    let target = try unreserved(path)
    guard let existing = try? FileStatus(target, followingLinks: false) else { return (target, nil) }
    guard existing.kind == .file else { throw Problem("\(target) is not a plain file") }
    guard let replacing else { throw Problem("\(target) exists already") }
    guard try replacing.recognizes(File(reading: target)) else {
      throw Problem("\(target) is not \(replacing.kind), and is never overwritten; choose another name")
    }
    guard replacing.isAgreed else { throw TargetExists(path: target) }
    return (target, existing)
  }

  private func unreserved(_ path: BytePath) throws -> BytePath {
    let target = FileSystem.resolve(path)
    // A ".." remains only after a folder that does not exist. Such a path would lead elsewhere once that folder was
    // made.
    guard !target.components.contains(BytePath("..")) else {
      throw Problem("\(path) goes through a folder that does not exist")
    }
    guard !reserved.contains(where: { target.isWithin(FileSystem.resolve($0)) }) else {
      throw Problem("\(target) is one of Likeness's own files; choose a path outside its data directory")
    }
    return target
  }
}

/// The file to be written exists and could be replaced, but the user has not agreed to that.
package struct TargetExists: Error, CustomStringConvertible {
  package let path: BytePath

  package var description: String { "\(path) exists already" }
}
