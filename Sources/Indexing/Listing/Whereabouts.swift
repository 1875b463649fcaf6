import Basics
import Catalog

/// What a walk has learned about which directories are there, and which are on a disk that is away.
struct Whereabouts: Sendable {
  enum Verdict {
    case online
    /// Another directory is now at its path. The files that it lacks are offline, and those that it holds are read.
    case displaced
    case offline
    case deleted
  }

  var listed: Set<DirectoryID> = []
  var displaced: Set<BytePath> = []
  /// Directories that could not be listed, links that lead nowhere, and mount points that are gone.
  var unreachable: Set<BytePath> = []

  func verdict(on directory: DirectoryRecord) -> Verdict {
    if Self.contains(directory.path, orAParentIn: unreachable) { return .offline }
    if listed.contains(directory.id) { return displaced.contains(directory.path) ? .displaced : .online }
    return Self.contains(directory.path, orAParentIn: displaced) ? .offline : .deleted
  }

  private static func contains(_ path: BytePath, orAParentIn paths: Set<BytePath>) -> Bool {
    guard !paths.isEmpty else { return false }
    return sequence(first: path) { $0.parent == $0 ? nil : $0.parent }.contains(where: paths.contains)
  }
}

extension Walker.Listing {
  /// Returns whether this is not the directory that the catalog knows, but a mount point without its disk, or another
  /// disk.
  ///
  /// A changed identity is not enough to tell. Devices get new numbers when they are plugged in, and users replace a
  /// folder with a new one of the same name.
  /// - Parameter knownNames: Returns the files and subdirectories that the known directory had.
  func displaces(_ known: DirectoryRecord, knownNames: () throws -> [BytePath]) rethrows -> Bool {
    guard let identity, let old = known.identity, identity != old else { return false }
    let had = try knownNames()
    let present = Set(files.map(\.name) + subdirectories + brokenLinks)
    let kept = had.count(where: present.contains)
    guard kept < had.count else { return false }
    let sharesNoName = kept == 0
    if identity.device != old.device {
      let hasNewInode = identity.inode != old.inode
      let lostHalfItsNames = kept * 2 <= had.count
      return sharesNoName || (hasNewInode && lostHalfItsNames)
    }
    // On the same device it may be a bind mount. A few stray files do not mean that the user has refilled the folder.
    let holdsOnlyStrays = present.count <= max(1, had.count / 2)
    return sharesNoName && holdsOnlyStrays
  }
}
