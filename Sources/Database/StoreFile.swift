import Basics
import Platform

/// A handle for maintaining the file of a store that another type owns. It gives no access to the store's tables.
package struct StoreFile: Sendable {
  private let store: Store

  package init(_ store: Store) { self.store = store }

  package var path: BytePath { store.path }
  package var stepCount: Int { store.stepCount }

  package func exists() async throws -> Bool { try await WorkerPool.files.run { [path] in FileSystem.exists(path) } }

  /// Returns the size of the file and its WAL, in bytes.
  package func size() async throws -> Int {
    try await WorkerPool.files.run { [path] in
      [path, path + "-wal"].compactMap { try? FileStatus($0).size }.reduce(0, +)
    }
  }

  /// Throws if SQLite finds the file damaged. A store that discards damage removes the file instead.
  package func checkIntegrity() async throws { try await store.read { try $0.checkIntegrity() } }

  /// Returns a random ID that distinguishes this file from any that replaces it, or nil before `claimIdentity()`.
  package func identity() async throws -> String? {
    try await store.read { connection in
      let hasTable = try connection.count("SELECT count(*) FROM sqlite_master WHERE name = 'file_identity'") != 0
      return hasTable ? try connection.value("SELECT identity FROM file_identity") : nil
    }
  }

  /// Returns the file's identity, and creates the file and the identity if necessary. The identity's table is outside
  /// the migrations, so that no schema has to declare it.
  package func claimIdentity() async throws -> String {
    if let known = try await identity() { return known }
    return try await store.write { connection in
      try connection.script("CREATE TABLE IF NOT EXISTS file_identity AS SELECT hex(randomblob(8)) AS identity")
      return try connection.value("SELECT identity FROM file_identity") ?? ""
    }
  }

  package func compact() async throws { try await store.compact() }
  package func close() async { await store.close() }

  package func remove() async throws {
    await close()
    try await WorkerPool.files.run { [path] in try Store.remove(path) }
  }
}
