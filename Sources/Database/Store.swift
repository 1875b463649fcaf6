import Basics
import Platform
import Synchronization

/// A database file with a thread for writing and one for reading. No transaction spans an `await`.
///
/// The file is created by the first write. Until then, and after it was removed, reads see an empty database.
package final class Store: Sendable {
  package let path: BytePath
  private let writer: Lane
  private let reader: Lane

  /// A store that `discardsDamage` removes its file when SQLite finds it damaged, and goes on empty.
  package init(path: BytePath, schema: Schema, discardsDamage: Bool = false) {
    self.path = path
    writer = Lane(path: path, schema: schema, discardsDamage: discardsDamage)
    reader = Lane(path: path, schema: schema, discardsDamage: discardsDamage)
  }

  package func read<Value: Sendable>(_ body: @escaping @Sendable (Connection) throws -> Value) async throws -> Value {
    try await reader.lend(creating: false) { connection in
      try connection.transaction(writing: false) { try body(connection) }
    }
  }

  /// All of it happens, or none.
  @discardableResult
  package func write<Value: Sendable>(_ body: @escaping @Sendable (Connection) throws -> Value) async throws -> Value {
    try await writer.lend(creating: true) { connection in
      try connection.transaction(writing: true) { try body(connection) }
    }
  }

  /// Opens the file now, on the calling thread, to learn whether it can be used.
  package func open() throws { try writer.use(creating: true) { _ in } }

  /// Rewrites the file, so that nothing deleted can still be read from it or from its log.
  package func compact() async throws {
    try await writer.lend(creating: false) {
      try $0.script("PRAGMA temp_store = FILE; VACUUM; PRAGMA temp_store = MEMORY; PRAGMA wal_checkpoint(TRUNCATE)")
    }
  }

  /// Writes a consistent copy to a new or empty file.
  package func copy(to target: BytePath) async throws {
    _ = try await reader.lend(creating: false) { try $0.run("VACUUM INTO CAST(\(target) AS TEXT)") }
  }

  /// Throws if SQLite finds the file damaged.
  package func checkIntegrity() async throws {
    try await read { [path] in
      let finding = try $0.value("PRAGMA quick_check(1)", as: String.self) ?? "ok"
      if finding != "ok" { throw DatabaseError(path: path, kind: .damaged, cause: "it is damaged (\(finding))") }
    }
  }

  /// The next use opens the file again.
  package func close() async {
    await reader.close()
    await writer.close()
  }

  /// SQLite's work since the file was opened, for tests that guard the cost of an operation.
  package var stepCount: Int { reader.stepCount + writer.stepCount }

  /// Removes a database with its journals. The main file goes last: a journal must never meet a new database.
  package static func remove(_ path: BytePath) throws {
    for suffix in ["-wal", "-shm", "-journal", ""] { try FileSystem.remove(path + suffix) }
  }
}

private final class Lane: Sendable {
  private struct Connections {
    var file: Connection?
    var empty: Connection?
  }

  /// Two connections that turn one new file to WAL at once make SQLite answer "busy" without waiting.
  private static let opening = Mutex(())
  private let path: BytePath
  private let schema: Schema
  private let discardsDamage: Bool
  private let thread = WorkerPool(name: "sqlite", threads: 1)
  private let connections = Mutex(Connections())

  init(path: BytePath, schema: Schema, discardsDamage: Bool) {
    (self.path, self.schema, self.discardsDamage) = (path, schema, discardsDamage)
  }

  var stepCount: Int { connections.withLock { $0.file?.stepCount ?? 0 } }

  func lend<Value: Sendable>(creating: Bool, _ body: @escaping @Sendable (Connection) throws -> Value) async throws
    -> Value
  {
    try await thread.run { [self] in
      do {
        return try use(creating: creating, body)
      } catch let error as DatabaseError where error.kind == .damaged && discardsDamage {
        try Store.remove(path)
        return try use(creating: creating, body)
      }
    }
  }

  func use<Value: Sendable>(creating: Bool, _ body: @Sendable (Connection) throws -> Value) throws -> Value {
    try connections.withLock { open in
      if open.file?.hasMoved == true { open.file = nil }
      if open.file == nil && (creating || FileSystem.exists(path)) { open.file = try connect(to: path) }
      if open.file == nil && open.empty == nil { open.empty = try connect(to: nil) }
      guard let connection = open.file ?? open.empty else { preconditionFailure("one of the two was just opened") }
      return try body(connection)
    }
  }

  func close() async {
    try? await thread.run { self.connections.withLock { $0.file = nil } }
  }

  private func connect(to path: BytePath?) throws -> Connection {
    // SQLite would make the file readable by everyone.
    if let path { try FileSystem.createPrivateFile(path) }
    let connection = try Connection(path: path)
    try Self.opening.withLock { _ in try schema.prepare(connection) }
    return connection
  }
}
