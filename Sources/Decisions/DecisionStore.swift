import Database
import Foundation
import Platform

/// An erasure that was begun. If its process dies, the next start completes it.
package enum Erasure: String, Sendable {
  case forget, analysis, everything
}

/// The owner of `names.sqlite` and its backups: everything that the user decided. Nothing else writes them.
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

  /// All of it happens, or none. With a summary, it is one step of undo.
  package func change<Value: Sendable>(
    undoableAs summary: String?, holding lock: EditLock, _ body: @escaping @Sendable (inout Editor) throws -> Value
  ) async throws -> (value: Value, change: DecisionChange) {
    try await store.write { connection in
      let log = try ChangeLog(connection)
      var editor = Editor(connection)
      let value = try body(&editor)
      if let summary { try History(connection: connection).record(summary, from: log) }
      try connection.run("UPDATE state SET revision = \(ShortID.random())")
      return (value, try log.finish())
    }
  }

  // MARK: Erasing

  /// Withdraws the agreement, and has every scan stop. It needs no lock, since a scan may be holding one.
  package func beginWipe(_ scope: Erasure) async throws {
    if try await read({ try $0.unfinishedErasure() }) == .forget { try await backups.removeAll() }
    try await updateState("agreed = 0, scenes = 0, wipes = wipes + 1, unfinished = \(scope)")
  }

  package func endWipe() async throws { try await updateState("agreed = 0, scenes = 0, unfinished = NULL") }

  /// Leaves nothing readable of the rows that `Editor.forget` deleted. The backups are made anew.
  package func removeForgottenRows() async throws {
    try await store.compact()
    try await backups.replaceAll()
  }

  package func endForgetting() async throws {
    try await updateState("unfinished = nullif(unfinished, \(Erasure.forget))")
  }

  /// A directory that holds no library is not made into one.
  private func updateState(_ assignments: SQL) async throws {
    guard try await file.exists() else { return }
    try await store.write { try $0.run("UPDATE state SET \(sql: assignments)") }
  }
}
