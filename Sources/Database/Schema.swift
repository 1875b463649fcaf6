import Synchronization

/// A store's tables as they are today, and the migrations that bring an older file to the same.
package struct Schema: Sendable {
  /// Lets one connection at a time switch a file to WAL. If two switch a new file at once, SQLite answers "busy"
  /// without waiting.
  private static let turningToWAL = Mutex(())

  /// The number that identifies the file as this store. It is kept in SQLite's `application_id`.
  package let identifier: Int
  /// The statements that make a new file. They are not run on a file that has content.
  package let present: String
  /// The migrations in order, starting from the store's first released form.
  package let migrations: [Migration]
  /// Whether a commit must outlast a power cut. Stores that can be rebuilt only need to stay consistent.
  let isPrecious: Bool
  let cacheKilobytes: Int

  package init(
    identifier: Int, isPrecious: Bool = false, cacheKilobytes: Int = 2000, present: String, migrations: [Migration] = []
  ) {
    self.identifier = identifier
    self.isPrecious = isPrecious
    self.cacheKilobytes = cacheKilobytes
    self.present = present
    self.migrations = migrations
  }

  /// The value of SQLite's `user_version` in a file that needs no migration. An empty file has 0.
  package var fileVersion: Int { migrations.last?.fileVersion ?? 1 }

  /// Configures the connection, and creates or migrates the tables if necessary.
  /// - Parameter beforeMigrating: Is called with the storage format of an older file, while no other process can write
  ///   it.
  func prepare(_ connection: Connection, beforeMigrating: (Int) throws -> Void = { _ in }) throws {
    // The version is checked before anything is written, so that a file that is refused stays untouched.
    let isCurrent = try isCurrent(connection)
    try configure(connection)
    guard !isCurrent else { return }
    // A precious store keeps SQLite's rollback journal instead of a WAL. It then stays one whole file, which can be
    // copied, and read on a read-only disk.
    if !isPrecious {
      try Self.turningToWAL.withLock { _ in
        try connection.script("PRAGMA page_size = 8192; PRAGMA journal_mode = WAL")
      }
    }
    try connection.transaction(writing: true) {
      let found = try version(of: connection)
      let pending = migrations.filter { $0.fileVersion > found }
      if found == 0 {
        try connection.script(present)
      } else if !pending.isEmpty {
        try beforeMigrating(migrations.last { $0.fileVersion <= found }?.format ?? 1)
        for migration in pending { try connection.script(migration.script) }
      }
      try connection.script("PRAGMA application_id = \(identifier); PRAGMA user_version = \(fileVersion)")
    }
  }

  func isCurrent(_ connection: Connection) throws -> Bool {
    try connection.transaction(writing: false) { try version(of: connection) } == fileVersion
  }

  private func configure(_ connection: Connection) throws {
    try connection.script(
      "PRAGMA foreign_keys = ON; PRAGMA temp_store = MEMORY; PRAGMA cache_size = \(-cacheKilobytes)")
    guard isPrecious else {
      try connection.script("PRAGMA synchronous = NORMAL; PRAGMA secure_delete = OFF")
      return
    }
    // A commit ends by removing the journal, and only EXTRA waits until that removal is on the disk. Spilling the cache
    // would lock readers out for the rest of a large transaction.
    try connection.script("PRAGMA synchronous = EXTRA; PRAGMA secure_delete = ON; PRAGMA cache_spill = OFF")
  }

  func version(of connection: Connection) throws -> Int {
    let owner = try connection.count("PRAGMA application_id")
    let version = try connection.count("PRAGMA user_version")
    let isEmpty = try connection.count("SELECT count(*) FROM sqlite_master") == 0
    guard version >= 0, owner == identifier || (isEmpty && version == 0) else {
      throw DatabaseError(path: connection.path, kind: .foreign, cause: "it belongs to another program")
    }
    guard version <= fileVersion else {
      throw DatabaseError(
        path: connection.path, kind: .fromLaterRelease,
        cause: "a later release of Likeness wrote it, in storage format \(version). Upgrade Likeness to open it")
    }
    return version
  }
}
