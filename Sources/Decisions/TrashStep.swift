import Basics
import Database
import Platform

/// A file as it was when it went to the trash. The trash may hold several files from one path.
package struct TrashEntry: Hashable, Sendable {
  package let path: BytePath
  package let size: Int
  package let modified: Int
}

extension TrashEntry {
  package init(_ path: BytePath, _ status: FileStatus) {
    self.init(path: path, size: status.size, modified: status.modified)
  }
}

/// A step of undo that sent files to the trash.
package struct TrashStep: Sendable {
  package struct File: Sendable {
    /// The file, with the symbolic links in its path resolved, as the trash records it.
    package let entry: TrashEntry
    /// The file's path in the catalog.
    let listedAs: BytePath

    package init(entry: TrashEntry, listedAs: BytePath) {
      self.entry = entry
      self.listedAs = listedAs
    }
  }

  package let id: Int
  package let summary: String
  package let files: [File]
}

extension DecisionRecords {
  /// Returns the next step to undo if it sent files to the trash, and otherwise nil.
  package func lastTrashStep() throws -> TrashStep? {
    let steps: [(id: Int, summary: String)] = try connection.rows(
      "SELECT id, summary FROM step WHERE NOT undone ORDER BY id DESC LIMIT 1"
    ) { try ($0["id"], $0["summary"]) }
    guard let step = steps.first else { return nil }
    let files = try connection.rows("SELECT path, size, modified, listed_as FROM trashed WHERE step = \(step.id)") {
      try TrashStep.File(
        entry: TrashEntry(path: $0["path"], size: $0["size"], modified: $0["modified"]),
        listedAs: $0["listed_as"])
    }
    return files.isEmpty ? nil : TrashStep(id: step.id, summary: step.summary, files: files)
  }

  /// Returns the paths of the files that undo can still bring back.
  package func trashedPaths() throws -> Set<BytePath> { Set(try connection.values("SELECT listed_as FROM trashed")) }
}

extension Editor {
  /// Records a step of undo with these files and what this edit has changed so far. Call it before any file is moved.
  package func beginTrashStep(_ summary: String, files: [TrashStep.File]) throws -> Int {
    let step = try History(connection: connection).addStep(summary)
    for file in files {
      try connection.run(
        "INSERT OR IGNORE INTO trashed VALUES (\(step), \(file.entry.path), \(file.entry.size), \(file.entry.modified), \(file.listedAs))"
      )
    }
    return step
  }

  package func finishTrashStep(_ step: Int, as summary: String, without stayed: [BytePath]) throws {
    try connection.run("UPDATE step SET summary = \(summary) WHERE id = \(step)")
    for path in stayed { try connection.run("DELETE FROM trashed WHERE step = \(step) AND listed_as = \(path)") }
  }

  /// Removes a step from the history, since a redo must never send files to the trash.
  /// - Parameter undoing: Whether to also undo the decisions that the step passed on to the remaining copies.
  package func dropTrashStep(_ step: Int, undoing: Bool) throws {
    if undoing { _ = try undo() }
    try connection.run("DELETE FROM step WHERE id = \(step)")
  }
}
