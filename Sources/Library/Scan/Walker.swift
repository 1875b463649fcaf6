import Basics
import Media
import Platform

/// Lists the directories below the library's folders, a batch at a time. It opens no file but `.likenessignore`.
struct Walker: Sendable {
  struct Listed: Sendable {
    let name: BytePath
    let status: FileStatus
    /// Changes with the size or time of any of its sidecars.
    var sidecarStamp = 0
    /// Their names, with slashes between.
    var sidecars: BytePath?
  }

  struct Listing: Sendable {
    let path: BytePath
    var identity = ""
    var files: [Listed] = []
    /// No entry at all, as in a mount point without its disk.
    var isEmpty = false
    /// Why it could not be listed.
    var error: SystemError?
    /// What is wrong with its ignore file.
    var complaint: String?
  }

  /// Never worth opening. The last few are cameras' small copies of a video.
  private static let otherExtensions: Set<String> = [
    "xmp", "ini", "aae", "json", "txt", "xml", "html", "db", "pdf", "zip", "mp3", "m4a", "wav", "mka", "sqlite", "part",
    "tmp", "thm", "lrv", "lrf",
  ]

  private var waiting: [(path: BytePath, rules: IgnoreRules)]
  /// Links to directories are followed last, so that a directory reached both ways is known by its own path.
  private var links: [(path: BytePath, rules: IgnoreRules)] = []
  /// Keeps us out of link loops, overlapping folders and our own data directory.
  private var visited: Set<FileStatus.Identity>

  init(roots: [BytePath], avoiding dataDirectory: DataDirectory) {
    waiting = roots.reversed().map { ($0, IgnoreRules()) }
    // The data directory itself may be one that holds photos too.
    let ours =
      [dataDirectory.analysis, dataDirectory.cache, dataDirectory.backups]
      + (roots.contains(dataDirectory.root) ? [] : [dataDirectory.root])
    visited = Set(ours.compactMap { try? FileStatus($0).identity })
  }

  var isDone: Bool { waiting.isEmpty && links.isEmpty }

  /// Blocks.
  mutating func nextBatch(cancellation: Cancellation) throws -> [Listing] {
    var (batch, size): ([Listing], Int) = ([], 0)
    while size < 2000, let (path, rules) = waiting.popLast() ?? links.popLast() {
      try cancellation.check()
      do {
        let identity = try FileStatus(path).identity
        guard visited.insert(identity).inserted else { continue }
        var listing = try list(path, rules: rules)
        listing.identity = "\(identity.device):\(identity.inode)"
        batch.append(listing)
        size += listing.files.count + 5
      } catch let error as SystemError {
        batch.append(Listing(path: path, error: error))
      }
    }
    return batch
  }

  private mutating func list(_ path: BytePath, rules inherited: IgnoreRules) throws -> Listing {
    let entries = try FileSystem.list(path)
    var (listing, rules) = (Listing(path: path, isEmpty: entries.isEmpty), inherited)
    var (directories, sidecars): ([BytePath], [String: FileSystem.Entry]) = ([], [:])
    for entry in entries where entry.name.bytes.first == UInt8(ascii: ".") {
      switch entry.name.description.lowercased() {
      case ".nomedia": return listing
      case ".picasa.ini": sidecars["picasa.ini"] = entry
      case IgnoreRules.fileName:
        do {
          listing.complaint = rules.add(try File(reading: path / entry.name).readAll(limit: 1_000_000), in: path).first
        } catch {
          listing.complaint = "\(error)"
        }
      default: break
      }
    }
    for entry in entries {
      guard let status = entry.status.kind == .link ? try? FileStatus(path / entry.name) : entry.status,
        status.kind != .special
      else { continue }
      let (isDirectory, ending) = (status.kind == .directory, entry.name.fileExtension)
      if !isDirectory && (ending == "xmp" || ending == "ini") {
        sidecars[entry.name.description.lowercased()] = .init(name: entry.name, status: status)
      }
      guard !rules.excludes(entry.name, in: path, isDirectory: isDirectory) else { continue }
      if isDirectory {
        if entry.status.kind == .link {
          links.append((path / entry.name, rules))
        } else {
          directories.append(path / entry.name)
        }
      } else if !Self.otherExtensions.contains(ending) {
        listing.files.append(Listed(name: entry.name, status: status))
      }
    }
    waiting += directories.sorted(by: >).map { ($0, rules) }
    if !sidecars.isEmpty { listing.files = listing.files.map { Self.attach(sidecars, to: $0) } }
    return listing
  }

  /// The most specific first.
  private static func attach(_ sidecars: [String: FileSystem.Entry], to listed: Listed) -> Listed {
    let own = ["\(listed.name).xmp", "\(listed.name.withoutExtension).xmp", "picasa.ini"].unique.compactMap {
      sidecars[$0.lowercased()]
    }
    var file = listed
    file.sidecars = own.isEmpty ? nil : BytePath(bytes: own.map(\.name.bytes).joined(separator: "/".utf8))
    file.sidecarStamp = own.reduce(0) { ($0 &* 31 &+ $1.status.modified) &* 31 &+ $1.status.size }
    return file
  }
}
