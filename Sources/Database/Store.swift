import Basics
import Platform

/// A database file with one thread for writing and a few for reading. No transaction spans an `await`.
///
/// The file is created by the first write. Until then, and after it was removed, reads see an empty database. A read
/// never waits for a writer that is suspended, and works on a disk that is full or read-only.
package final class Store: Sendable {
  /// The number of reading threads. There are several, so that a short read for a tile never waits behind a long one
  /// for a grouping.
  package static let readerCount = 4
  static let writersPatience: Duration = .seconds(60)
  /// How long a read waits for a lock. It is longer than an ordinary commit, and too short to be reported as a wait.
  private static let readersPatience: Duration = .milliseconds(300)
  private static let compactingPatience: Duration = .seconds(5)

  package let path: BytePath
  private let writer: Lane
  private let reader: Lane

  /// - Parameters:
  ///   - path: The file.
  ///   - schema: Its format.
  ///   - discardsDamage: Whether to remove the file when SQLite finds it damaged, and go on empty.
  ///   - backupPath: Where to save the file before it is migrated from the given storage format.
  package init(
    path: BytePath, schema: Schema, discardsDamage: Bool = false, backupPath: (@Sendable (Int) -> BytePath)? = nil
  ) {
    self.path = path
    let connector = Connector(path: path, schema: schema, backupPath: backupPath)
    writer = Lane(connector, access: .writing, discardsDamage: discardsDamage)
    reader = Lane(connector, access: .reading, discardsDamage: discardsDamage)
  }

  package func read<Value: Sendable>(_ body: @escaping @Sendable (Connection) throws -> Value) async throws -> Value {
    try await reader.lend(creating: false, waiting: Self.readersPatience) { connection in
      try connection.transaction(writing: false) { try body(connection) }
    }
  }

  /// Reads on the calling thread. It blocks.
  package func readNow<Value>(_ body: (Connection) throws -> Value) throws -> Value {
    try reader.use(creating: false, patience: BusyHandler.Patience(limit: Self.readersPatience)) { connection in
      try connection.transaction(writing: false) { try body(connection) }
    }
  }

  /// Runs `body` in one transaction, so that either all of its writes are stored or none.
  @discardableResult
  package func write<Value: Sendable>(_ body: @escaping @Sendable (Connection) throws -> Value) async throws -> Value {
    try await writer.lend(creating: true, waiting: Self.writersPatience) { connection in
      try connection.transaction(writing: true) { try body(connection) }
    }
  }

  /// Writes something that may as well be lost. It creates no file, waits for no other writer, and ignores a failure.
  package func writeIfPossible(_ body: @escaping @Sendable (Connection) throws -> Void) async {
    try? await writer.lend(creating: false, waiting: Self.readersPatience) { connection in
      try connection.transaction(writing: true) { try body(connection) }
    }
  }

  /// Opens the file now, on the calling thread, to learn whether it can be used.
  package func open() throws {
    try writer.use(creating: true, patience: BusyHandler.Patience(limit: Self.writersPatience)) { _ in }
  }

  /// Rewrites the file, so that nothing deleted can still be read from it or from its WAL.
  ///
  /// Throws while another connection is in the middle of a read, since that keeps the old pages on the disk.
  package func compact() async throws {
    try await writer.lend(creating: false, waiting: Self.compactingPatience) { [path] connection in
      func emptyWAL() throws {
        guard try connection.count("PRAGMA wal_checkpoint(TRUNCATE)") != 0 else { return }
        throw DatabaseError(path: path, kind: .busy, cause: "it is being read by \(BusyHandler.culprit(at: path))")
      }
      // This first checkpoint fails early if someone is reading, which saves a rewrite that could not be finished.
      try emptyWAL()
      try connection.script("PRAGMA temp_store = FILE; VACUUM; PRAGMA temp_store = MEMORY")
      try emptyWAL()
    }
  }

  /// Writes a consistent copy of the database, replacing any earlier one. It throws if the database is damaged.
  package func save(as target: BytePath) async throws {
    try await reader.lend(creating: false, waiting: Self.readersPatience) { try $0.save(as: target) }
  }

  /// Closes the connections. The next use opens the file again.
  package func close() async {
    await reader.close()
    await writer.close()
  }

  /// The number of steps that SQLite has run for this store. Tests use it to guard the cost of an operation.
  package var stepCount: Int { reader.stepCount + writer.stepCount }

  /// Reads a saved copy without migrating or writing it. `body` also receives the copy's file version. It blocks.
  package static func inspect<Value>(_ path: BytePath, schema: Schema, _ body: (Connection, Int) throws -> Value) throws
    -> Value
  {
    let connection = try Connection(path: path, mode: .immutable)
    return try body(connection, schema.version(of: connection))
  }

  /// Returns every file that SQLite may keep for a database, with the main file last.
  package static func files(of path: BytePath) -> [BytePath] { ["-wal", "-shm", "-journal", ""].map { path + $0 } }

  /// Removes a database and its journals. The main file goes last, so that a new database never finds an old journal.
  package static func remove(_ path: BytePath) throws {
    for file in files(of: path) { try FileSystem.remove(file) }
  }
}
