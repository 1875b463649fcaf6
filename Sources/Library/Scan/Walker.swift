import Basics
import Platform

/// Lists the directories below the library's folders, a batch at a time, without opening a file.
struct Walker: Sendable {
  struct Listing: Sendable {
    let path: BytePath
    let identity: String
    let files: [FileSystem.Entry]
    /// No entry at all, as in a mount point without its disk.
    let isEmpty: Bool
    /// Why it could not be listed.
    var error: SystemError?
  }

  private var waiting: [BytePath]
  /// Links to directories are followed last, so that a directory reached both ways is known by its own path.
  private var links: [BytePath] = []
  /// Keeps us out of link loops, overlapping folders and our own data directory.
  private var visited: Set<FileStatus.Identity>

  init(roots: [BytePath], avoiding dataDirectory: DataDirectory) {
    waiting = roots.reversed()
    // The data directory itself may be one that holds photos too.
    let ours =
      [dataDirectory.analysis, dataDirectory.cache, dataDirectory.backups]
      + (roots.contains(dataDirectory.root) ? [] : [dataDirectory.root])
    visited = Set(ours.compactMap { try? FileStatus($0).identity })
  }

  var isDone: Bool { waiting.isEmpty && links.isEmpty }

  /// Blocks.
  mutating func nextBatch(cancellation: Cancellation) throws -> [Listing] {
    var batch: [Listing] = []
    var size = 0
    while size < 2000, let path = waiting.popLast() ?? links.popLast() {
      try cancellation.check()
      do {
        let identity = try FileStatus(path).identity
        guard visited.insert(identity).inserted else { continue }
        let listing = try list(path, identity: identity)
        batch.append(listing)
        size += listing.files.count + 5
      } catch let error as SystemError {
        batch.append(Listing(path: path, identity: "", files: [], isEmpty: false, error: error))
      }
    }
    return batch
  }

  private mutating func list(_ path: BytePath, identity: FileStatus.Identity) throws -> Listing {
    let entries = try FileSystem.list(path)
    var files: [FileSystem.Entry] = []
    var directories: [BytePath] = []
    for entry in entries where entry.name.bytes.first != UInt8(ascii: ".") {
      guard let status = entry.status.kind == .link ? try? FileStatus(path / entry.name) : entry.status else {
        continue
      }
      if status.kind == .directory {
        if entry.status.kind == .link { links.append(path / entry.name) } else { directories.append(path / entry.name) }
      } else if status.kind == .file
        && (["jpg", "jpeg", "jpe", "jfif"] + FileReader.videoExtensions).contains(entry.name.fileExtension)
      {
        files.append(FileSystem.Entry(name: entry.name, status: status))
      }
    }
    waiting += directories.sorted(by: >)
    return Listing(path: path, identity: "\(identity.device):\(identity.inode)", files: files, isEmpty: entries.isEmpty)
  }
}
