import Basics

/// The one way to write outside the data directory.
///
/// A file appears whole or not at all. It takes the place of another only if the caller recognizes that one, by its
/// content, as its own kind; no answer of the user's can change that. Every call blocks.
package struct WriteGuard: Sendable {
  /// The existing files that a write may replace.
  package struct Replaceable: Sendable {
    /// As in "a video that Likeness exported".
    let kind: String
    let isAgreed: Bool
    let recognizes: @Sendable (File) throws -> Bool

    /// - Parameter isAgreed: Without it, a file that could be replaced throws `TargetExists`.
    package init(_ kind: String, isAgreed: Bool, recognizes: @escaping @Sendable (File) throws -> Bool) {
      self.kind = kind
      self.isAgreed = isAgreed
      self.recognizes = recognizes
    }
  }

  private let reserved: [BytePath]

  /// - Parameter reserved: Files and folders at or below which nothing is written.
  package init(reserved: [BytePath] = []) { self.reserved = reserved }

  /// Returns the target without links. `write` checks again, so this only serves to fail before long work.
  @discardableResult
  package func check(_ path: BytePath, replacing: Replaceable? = nil) throws -> BytePath {
    try inspect(path, replacing: replacing).target
  }

  /// A file that is replaced hands on its permissions. Returns the target without links.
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

  /// For work on the way to `path`. It never gets a name, and is gone with its last reference.
  package func scratchFile(for path: BytePath) throws -> File { try PendingFile(unreserved(path)).file }

  /// Fails where the name is taken.
  package func link(_ path: BytePath, to original: BytePath) throws { try FileSystem.link(check(path), to: original) }

  /// With its missing parents. Returns it without links.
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
    // Such a path would lead somewhere else once its missing folder was made.
    guard !target.components.contains(BytePath("..")) else {
      throw Problem("\(path) goes through a folder that does not exist")
    }
    guard !reserved.contains(where: { target.isWithin(FileSystem.resolve($0)) }) else {
      throw Problem("\(target) is one of Likeness's own files; choose a place outside its data directory")
    }
    return target
  }
}

/// The file to be written exists and may be replaced, but the user has not said so.
package struct TargetExists: Error, CustomStringConvertible {
  package let path: BytePath

  package var description: String { "\(path) exists already" }
}
