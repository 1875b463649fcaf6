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
    /// Its path leads through no link, as the trash notes it.
    package let entry: TrashEntry
    /// Its path in the catalog.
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
  /// Nil unless the next step to undo is such a one.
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

  /// The files that undo may yet bring back.
  package func trashedPaths() throws -> Set<BytePath> { Set(try connection.values("SELECT listed_as FROM trashed")) }
}

extension Editor {
  /// It takes in what this edit has changed so far, and comes before any file moves.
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

  /// No file goes to the trash by a redo, so the step leaves the history.
  /// - Parameter undoing: Whether the decisions that it passed on go back too.
  package func dropTrashStep(_ step: Int, undoing: Bool) throws {
    if undoing { _ = try undo() }
    try connection.run("DELETE FROM step WHERE id = \(step)")
  }
}
