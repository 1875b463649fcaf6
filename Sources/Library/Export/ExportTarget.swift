import Basics
import Database
import Decisions
import Platform

/// Where the user wants an export, and whether they have agreed to replace an earlier one there.
struct ExportTarget: Sendable {
  let path: BytePath
  let mayReplace: Bool
  let libraryFolders: [BytePath]

  /// Returns the rule for which existing file may be replaced. An empty file may be, since `mktemp` makes them for
  /// scripts. That does not hold inside the library, where it may be a copy that has just begun.
  func replaceable(_ kind: String, isOwn: @escaping @Sendable (File) throws -> Bool) -> WriteGuard.Replaceable {
    WriteGuard.Replaceable(kind, isAgreed: mayReplace) { file in
      try file.status.size == 0 ? !libraryFolders.contains(where: file.path.isWithin) : isOwn(file)
    }
  }
}

extension DataDirectory {
  /// The guard that keeps exports from overwriting the data directory's own files.
  var writeGuard: WriteGuard {
    WriteGuard(reserved: [analysis, cache, backups] + Store.files(of: names))
  }
}
