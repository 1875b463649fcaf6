import Basics
import Platform

/// Opens the connections of one store. Every call blocks.
struct Connector: Sendable {
  let path: BytePath
  let schema: Schema
  /// Where to save the file before a migration from the given storage format.
  let backupPath: (@Sendable (Int) -> BytePath)?

  func connect(creating: Bool, patience: BusyHandler.Patience) throws -> Connection {
    // SQLite would make the file readable by everyone.
    if creating { try FileSystem.createPrivateFile(path) }
    let connection = try Connection(path: path, mode: .readWrite)
    connection.busyHandler.patience = patience
    defer { connection.busyHandler.patience.wait.end() }
    try schema.prepare(connection) { format in
      if let target = backupPath?(format) { try Connection(path: path, mode: .readOnly).save(as: target) }
    }
    return connection
  }

  /// Returns an empty database in memory, which stands in for a file that does not exist.
  func connectToNothing() throws -> Connection {
    let connection = try Connection(path: path, mode: .memory)
    try schema.prepare(connection)
    return connection
  }

  /// The versions of the store's files. Any write to the store changes one of them.
  var fileVersions: [Int?] { ["", "-wal", "-journal"].map { try? FileStatus(path + $0).version } }

  /// Returns a connection that reads the last commit without taking a lock or writing beside the file. It serves a disk
  /// that is full or read-only, and a store whose writer is suspended. What it reads is valid only while `fileVersions`
  /// stays the same.
  func connectWithoutWriting() throws -> Connection {
    if FileSystem.exists(path + "-journal") { return try rolledBackCopy() }
    let hasWAL = ((try? FileStatus(path + "-wal").size) ?? 0) > 0
    let file = try Connection(path: path, mode: hasWAL ? .unlocked : .immutable)
    return try schema.isCurrent(file) ? file : migratedInMemory(file)
  }

  /// Returns a copy of the database in memory, without the half-written commit that the file may hold. SQLite has to
  /// write in order to roll that back, so the file and its journal are first copied to a temporary folder.
  private func rolledBackCopy() throws -> Connection {
    let folder = Environment.temporaryDirectory / "likeness-\(ShortID.random())"
    let copy = folder / path.name
    try FileSystem.makeDirectory(folder)
    defer {
      try? Store.remove(copy)
      try? FileSystem.remove(folder)
    }
    for suffix in ["-journal", ""] {
      let pending = try PendingFile(copy + suffix, permissions: 0o600)
      try File(reading: path + suffix).copy(into: pending.file, cancellation: Cancellation())
      try pending.commit(replacing: false)
    }
    return try migratedInMemory(Connection(path: copy, mode: .readWrite))
  }

  private func migratedInMemory(_ source: Connection) throws -> Connection {
    let memory = try Connection(path: path, mode: .memory)
    try memory.script("PRAGMA page_size = \(try source.count("PRAGMA page_size"))")
    try source.copy(to: memory)
    try schema.prepare(memory)
    return memory
  }
}

extension Connection {
  /// Saves a copy of the database. It replaces an earlier copy only once it is complete, checked and on the disk.
  func save(as target: BytePath) throws {
    let partial = target.parent / "partial-\(ShortID.random()).sqlite"
    try FileSystem.makeDirectory(target.parent)
    try FileSystem.createPrivateFile(partial)
    defer { try? Store.remove(partial) }
    let saved = try Connection(path: partial, mode: .readWrite)
    try copy(to: saved)
    do {
      try saved.checkIntegrity()
    } catch let error as DatabaseError where error.kind == .damaged {
      throw DatabaseError(path: path, kind: .damaged, cause: error.cause)
    }
    try FileSystem.move(partial, to: target)
    try FileSystem.sync(directory: target.parent)
  }
}
