import Synchronization

/// A store's format. Migration n leads to version n. It is literal text, and never changes once it is released.
package struct Schema: Sendable {
  /// Two connections that turn one new file to WAL at once make SQLite answer "busy" without waiting.
  private static let turningToWAL = Mutex(())

  /// Marks the file as this store, in SQLite's `application_id`.
  let identifier: Int
  package let migrations: [String]
  /// Whether a commit must outlast a power cut. Stores that can be rebuilt only need to stay consistent.
  let isPrecious: Bool
  let cacheKilobytes: Int

  package init(identifier: Int, isPrecious: Bool = false, cacheKilobytes: Int = 2000, migrations: [String]) {
    self.identifier = identifier
    self.isPrecious = isPrecious
    self.cacheKilobytes = cacheKilobytes
    self.migrations = migrations
  }

  /// - Parameter beforeMigrating: Gets the version that a file with content has, while no other process can write it.
  func prepare(_ connection: Connection, beforeMigrating: (Int) throws -> Void = { _ in }) throws {
    // Checked before anything is written, so that a file we refuse stays untouched.
    let isCurrent = try isCurrent(connection)
    try configure(connection)
    guard !isCurrent else { return }
    // With a rollback journal a precious store is one whole file, which can be copied, and read on a read-only disk.
    if !isPrecious {
      try Self.turningToWAL.withLock { _ in
        try connection.script("PRAGMA page_size = 8192; PRAGMA journal_mode = WAL")
      }
    }
    try connection.transaction(writing: true) {
      let found = try version(of: connection)
      if (1..<migrations.count).contains(found) { try beforeMigrating(found) }
      for migration in migrations[found...] { try connection.script(migration) }
      try connection.script("PRAGMA application_id = \(identifier); PRAGMA user_version = \(migrations.count)")
    }
  }

  func isCurrent(_ connection: Connection) throws -> Bool {
    try connection.transaction(writing: false) { try version(of: connection) } == migrations.count
  }

  private func configure(_ connection: Connection) throws {
    try connection.script(
      "PRAGMA foreign_keys = ON; PRAGMA temp_store = MEMORY; PRAGMA cache_size = \(-cacheKilobytes)")
    guard isPrecious else {
      try connection.script("PRAGMA synchronous = NORMAL; PRAGMA secure_delete = OFF")
      return
    }
    // Removing the journal is the commit, and only EXTRA waits until that is on the disk. A spill would lock readers
    // out for the rest of a large transaction.
    try connection.script("PRAGMA synchronous = EXTRA; PRAGMA secure_delete = ON; PRAGMA cache_spill = OFF")
  }

  func version(of connection: Connection) throws -> Int {
    let owner = try connection.count("PRAGMA application_id")
    let version = try connection.count("PRAGMA user_version")
    let isEmpty = try connection.count("SELECT count(*) FROM sqlite_master") == 0
    guard version >= 0, owner == identifier || (isEmpty && version == 0) else {
      throw DatabaseError(path: connection.path, kind: .foreign, cause: "it belongs to another program")
    }
    guard version <= migrations.count else {
      throw DatabaseError(
        path: connection.path, kind: .fromLaterRelease,
        cause: "a later release of Likeness wrote it (format \(version); this one reads up to \(migrations.count)). "
          + "Upgrade Likeness to open it")
    }
    return version
  }
}
