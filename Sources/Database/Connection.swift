import Basics
import CSQLite
import Platform

/// An open database. A `Store` lends it to one closure at a time.
package final class Connection {
  private static let mostPreparedStatements = 256
  private static let pagesPerCopyStep: Int32 = 256

  let handle: OpaquePointer
  let path: BytePath
  let busyHandler: BusyHandler
  private var prepared: [String: Statement] = [:]
  /// The number of steps that SQLite's virtual machine has run. It grows with every row that a statement looks at.
  private(set) var stepCount = 0

  enum Mode {
    /// Opens an existing file for writing, or for reading if the file cannot be written.
    case readWrite
    case readOnly
    /// Reads the main file alone, and takes no lock.
    case immutable
    /// Reads the WAL too, and takes no lock.
    case unlocked
    /// Opens an empty database in memory. The path is used only in messages.
    case memory
  }

  init(path: BytePath, mode: Mode) throws {
    self.path = path
    busyHandler = BusyHandler(path: path)
    let escaped = path.bytes.map { "%" + ($0 < 16 ? "0" : "") + String($0, radix: 16) }.joined()
    let query =
      switch mode {
      case .readWrite: "mode=rw"
      case .readOnly: "mode=ro"
      case .immutable: "mode=ro&immutable=1"
      case .unlocked: "mode=ro&vfs=unix-none"
      case .memory: "mode=memory"
      }
    var opened: OpaquePointer?
    let flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX
    let code = sqlite3_open_v2("file:\(escaped)?\(query)", &opened, flags, nil)
    guard code == SQLITE_OK, let opened else {
      sqlite3_close(opened)
      throw DatabaseError(path: path, code: code, message: String(cString: sqlite3_errstr(code)))
    }
    handle = opened
    busyHandler.install(in: handle)
    // This keeps the WAL's index in memory, in place of a file that cannot be written.
    if mode == .unlocked { try script("PRAGMA locking_mode = EXCLUSIVE") }
  }

  deinit {
    // SQLite does not close a connection that still has statements.
    prepared = [:]
    sqlite3_close(handle)
  }

  package var lastRowID: Int { Int(sqlite3_last_insert_rowid(handle)) }

  /// Whether the file was removed or replaced since it was opened.
  var hasMoved: Bool {
    var moved: Int32 = 0
    sqlite3_file_control(handle, "main", SQLITE_FCNTL_HAS_MOVED, &moved)
    return moved != 0
  }

  /// Runs several statements that take no values.
  package func script(_ text: String) throws { try check(sqlite3_exec(handle, text, nil, nil, nil)) }

  /// Runs a statement, and returns the number of rows that it changed.
  @discardableResult
  package func run(_ sql: SQL) throws -> Int {
    try each(sql) { _ in }
    return Int(sqlite3_changes(handle))
  }

  package func each(_ sql: SQL, _ body: (Row) throws -> Void) throws {
    // The statement leaves the cache while it runs, so that `body` may run the same one.
    guard let statement = try prepared.removeValue(forKey: sql.text) ?? prepare(sql.text) else { return }
    defer {
      stepCount += Int(sqlite3_stmt_status(statement.handle, SQLITE_STMTSTATUS_VM_STEP, 1))
      sqlite3_reset(statement.handle)
      sqlite3_clear_bindings(statement.handle)
      if prepared.count < Self.mostPreparedStatements { prepared[sql.text] = statement }
    }
    for (index, value) in sql.values.enumerated() {
      value.bind(to: Slot(statement: statement.handle, index: Int32(index + 1)))
    }
    while case let code = sqlite3_step(statement.handle), code != SQLITE_DONE {
      guard code == SQLITE_ROW else { throw error(code) }
      try body(Row(statement: statement))
    }
  }

  package func rows<Element>(_ sql: SQL, _ read: (Row) throws -> Element) throws -> [Element] {
    var elements: [Element] = []
    try each(sql) { elements.append(try read($0)) }
    return elements
  }

  /// Returns the first column of every row.
  package func values<Value: DatabaseValue>(_ sql: SQL, as type: Value.Type = Value.self) throws -> [Value] {
    try rows(sql) { Value($0.firstColumn) }
  }

  /// Returns the first column of the first row, or nil if there is no row or the value is NULL.
  package func value<Value: DatabaseValue>(_ sql: SQL, as type: Value.Type = Value.self) throws -> Value? {
    try values(sql, as: Value?.self).first ?? nil
  }

  package func count(_ sql: SQL) throws -> Int { try value(sql) ?? 0 }

  /// Returns whether the query has any row. It stops at the first.
  package func exists(_ query: SQL) throws -> Bool { try count("SELECT EXISTS (\(sql: query))") != 0 }

  func transaction<Result>(writing: Bool, _ body: () throws -> Result) throws -> Result {
    try run(writing ? "BEGIN IMMEDIATE" : "BEGIN")
    do {
      let result = try body()
      try run("COMMIT")
      return result
    } catch {
      // After some errors, such as a full disk, SQLite has rolled back already.
      if sqlite3_get_autocommit(handle) == 0 { try? script("ROLLBACK") }
      throw error
    }
  }

  /// Throws if SQLite finds the file damaged.
  package func checkIntegrity() throws {
    let finding = try value("PRAGMA integrity_check(1)", as: String.self) ?? "ok"
    guard finding != "ok" else { return }
    let oneLine = finding.split(separator: "\n").joined(separator: " ")
    throw DatabaseError(path: path, kind: .damaged, cause: "it is damaged (\(oneLine))")
  }

  /// Copies the database a few pages at a time, so that no writer has to wait for the whole copy. A write in between
  /// restarts the copy.
  func copy(to target: Connection) throws {
    guard let backup = sqlite3_backup_init(target.handle, "main", handle, "main") else {
      throw target.error(sqlite3_errcode(target.handle))
    }
    var code = SQLITE_OK
    while code == SQLITE_OK { code = sqlite3_backup_step(backup, Self.pagesPerCopyStep) }
    sqlite3_backup_finish(backup)
    guard code != SQLITE_DONE else { return }
    let isSourceAtFault = [SQLITE_BUSY, SQLITE_CORRUPT, SQLITE_NOTADB].contains(code)
    throw DatabaseError(
      path: isSourceAtFault ? path : target.path, code: code, message: String(cString: sqlite3_errstr(code)))
  }

  private func prepare(_ text: String) throws -> Statement? {
    var statement: OpaquePointer?
    try check(sqlite3_prepare_v2(handle, text, -1, &statement, nil))
    return statement.map { Statement($0, in: path) }
  }

  func check(_ code: Int32) throws {
    if code != SQLITE_OK { throw error(code) }
  }

  private func error(_ code: Int32) -> DatabaseError {
    var message = String(cString: sqlite3_errmsg(handle))
    let systemCode = sqlite3_system_errno(handle)
    if systemCode != 0 && (code == SQLITE_IOERR || code == SQLITE_CANTOPEN) {
      message += " (\(SystemError("use", path, code: systemCode).cause))"
    }
    return DatabaseError(path: path, code: code, message: message)
  }
}
