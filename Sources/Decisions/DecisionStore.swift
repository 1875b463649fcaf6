import Database
import Foundation
import Platform

/// An erasure that was begun. If its process dies, the next start completes it.
package enum Erasure: String, Sendable {
  case forget, analysis, everything
}

/// The owner of `names.sqlite` and its backups: everything that the user decided. Nothing else writes them.
///
/// Unlike the other stores, the file has a rollback journal instead of a WAL. It therefore stays one whole file, which
/// can be copied, and read on a read-only disk.
package final class DecisionStore: Sendable {
  package let backups: Backups
  private let store: Store

  package init(directory: DataDirectory, timeZone: TimeZone, schema: Schema = DecisionSchema.schema) {
    store = Store(path: directory.names, schema: schema) { Backups.path(ofFormat: $0, in: directory.backups) }
    backups = Backups(of: store, schema: schema, in: directory.backups, timeZone: timeZone)
  }

  package var file: StoreFile { StoreFile(store) }

  package func read<Value: Sendable>(_ body: @escaping @Sendable (DecisionRecords) throws -> Value) async throws
    -> Value
  {
    try await store.read { try body(DecisionRecords($0)) }
  }

  /// Runs `body` in one transaction, so that either all of its changes are stored or none. If a summary is given, the
  /// changes become one step of undo.
  package func change<Value: Sendable>(
    undoableAs summary: String?, holding lock: EditLock, _ body: @escaping @Sendable (inout Editor) throws -> Value
  ) async throws -> (value: Value, change: DecisionChange) {
    try await store.write { connection in
      let log = try ChangeLog(connection)
      var editor = Editor(connection)
      let value = try body(&editor)
      if let summary { try History(connection: connection).record(summary, from: log) }
      try connection.run("UPDATE state SET revision = \(ShortID.random())")
      return (value, try log.finish(pins: editor.pins))
    }
  }

  // MARK: Erasing

  /// Withdraws the user's agreement, and tells every scan to stop. It takes no lock, since a scan may be holding one.
  package func beginWipe(_ scope: Erasure) async throws {
    if try await read({ try $0.unfinishedErasure() }) == .forget { try await backups.removeAll() }
    try await updateState("agreed = 0, scenes = 0, text = 0, wipes = wipes + 1, unfinished = \(scope)")
  }

  package func endWipe() async throws { try await updateState("agreed = 0, scenes = 0, text = 0, unfinished = NULL") }

  /// Removes every trace of the rows that `Editor.forget` deleted from the file, and replaces the backups.
  package func removeForgottenRows() async throws {
    try await store.compact()
    try await backups.replaceAll()
  }

  package func endForgetting() async throws {
    try await updateState("unfinished = nullif(unfinished, \(Erasure.forget))")
  }

  /// Updates the `state` row. It does nothing if the store does not exist, so that it never creates a library.
  private func updateState(_ assignments: SQL) async throws {
    guard try await file.exists() else { return }
    try await store.write { try $0.run("UPDATE state SET \(sql: assignments)") }
  }
}
