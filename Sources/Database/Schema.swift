/// A store's format. Migration n leads to version n, and never changes once it is released.
package struct Schema: Sendable {
  /// Marks the file as this store, in SQLite's `application_id`.
  let identifier: Int
  let migrations: [String]
  /// Whether a commit must outlast a power cut. Stores that can be rebuilt only need to stay consistent.
  let isPrecious: Bool

  let cacheKilobytes: Int

  package init(identifier: Int, isPrecious: Bool = false, cacheKilobytes: Int = 2000, migrations: [String]) {
    self.cacheKilobytes = cacheKilobytes
    (self.identifier, self.isPrecious, self.migrations) = (identifier, isPrecious, migrations)
  }

  func prepare(_ connection: Connection) throws {
    // Checked before anything is written, so that a file we refuse stays untouched.
    let found = try connection.transaction(writing: false) { try version(of: connection) }
    try connection.script(
      "PRAGMA foreign_keys = ON; PRAGMA temp_store = MEMORY; PRAGMA cache_size = \(-cacheKilobytes)")
    try connection.script(
      isPrecious
        ? "PRAGMA synchronous = FULL; PRAGMA secure_delete = ON"
        : "PRAGMA synchronous = NORMAL; PRAGMA secure_delete = OFF")
    guard found < migrations.count else { return }
    // With a rollback journal a precious store is one whole file, which can be copied, and read on a read-only disk.
    if !isPrecious { try connection.script("PRAGMA page_size = 8192; PRAGMA journal_mode = WAL") }
    try connection.transaction(writing: true) {
      for migration in migrations[try version(of: connection)...] { try connection.script(migration) }
      try connection.script("PRAGMA application_id = \(identifier); PRAGMA user_version = \(migrations.count)")
    }
  }

  private func version(of connection: Connection) throws -> Int {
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
