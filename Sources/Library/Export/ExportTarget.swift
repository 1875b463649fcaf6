import Basics
import Database
import Decisions
import Platform

/// Where the user wants an export, and whether they have agreed to replace an earlier one there.
struct ExportTarget: Sendable {
  let path: BytePath
  let mayReplace: Bool
  let libraryFolders: [BytePath]

  /// An empty file counts too, as `mktemp` makes them for scripts; but in the library it may be a copy just begun.
  func replaceable(_ kind: String, isOwn: @escaping @Sendable (File) throws -> Bool) -> WriteGuard.Replaceable {
    WriteGuard.Replaceable(kind, isAgreed: mayReplace) { file in
      try file.status.size == 0 ? !libraryFolders.contains(where: file.path.isWithin) : isOwn(file)
    }
  }
}

extension DataDirectory {
  /// Keeps exports away from the library's own files.
  var writeGuard: WriteGuard {
    WriteGuard(reserved: [analysis, cache, backups] + Store.files(of: names))
  }
}
