import BaseTestSupport
import Basics
import Database
import Foundation
import Platform
import Testing

struct DatabaseTests {
  let noteTable = "CREATE TABLE note (text TEXT)"

  func store(_ sandbox: Sandbox, _ migrations: [Migration] = []) -> Store {
    let schema = Schema(identifier: 1, isPrecious: true, present: noteTable, migrations: migrations)
    return Store(path: sandbox.home / "test.sqlite", schema: schema)
  }

  @Test func rowsAreReadByNameAndAMissingValueIsNoZero() async throws {
    let store = store(try Sandbox())
    let query: SQL = "SELECT NULL AS absent, 7 AS x, 'a' AS twice, 'b' AS twice"
    #expect(try await store.read { try $0.rows(query) { try [$0["x"], $0["absent"]] as [Int?] } } == [[7, nil]])
    for (name, cause): (StaticString, String) in [
      ("absent", "is NULL"), ("other", "0 columns"), ("twice", "2 columns"),
    ] {
      let error = await #expect(throws: DatabaseError.self) {
        try await store.read { try $0.rows(query) { try $0[name, as: Int.self] } }
      }
      #expect(error?.cause.contains(cause) == true)
    }
  }

  @Test func migrationsRunInOrderAndALaterFormatIsRefusedUntouched() async throws {
    let sandbox = try Sandbox()
    try await store(sandbox).write { try $0.run("INSERT INTO note VALUES (\("it's"))") }
    let later = store(
      sandbox,
      [
        Migration(toFormat: 2, "ALTER TABLE note ADD COLUMN size INTEGER"),
        Migration(toFormat: 5, "UPDATE note SET size = 7"),
      ])
    #expect(try await later.read { try $0.values("SELECT text || size FROM note", as: String.self) } == ["it's7"])
    let before = try later.path.contents()
    let error = await #expect(throws: DatabaseError.self) {
      try await store(sandbox).write { try $0.run("DELETE FROM note") }
    }
    #expect(error?.kind == .fromLaterRelease)
    #expect(try later.path.contents() == before)
  }

  func notes(in store: Store) async throws -> [String] {
    try await store.read { try $0.values("SELECT text FROM note") }
  }

  func storeWithANote(_ sandbox: Sandbox, isPrecious: Bool) async throws -> Store {
    let schema = Schema(identifier: 1, isPrecious: isPrecious, present: noteTable)
    let store = Store(path: sandbox.home / "test %20?.sqlite", schema: schema)
    try await store.write { try $0.run("INSERT INTO note VALUES ('kept')") }
    return store
  }

  @Test func aFileIsSavedBeforeItIsMigratedAndTheCopyStaysAsItWas() async throws {
    let sandbox = try Sandbox()
    let old = try await storeWithANote(sandbox, isPrecious: true)
    let schema = Schema(
      identifier: 1, isPrecious: true, present: noteTable, migrations: [Migration(toFormat: 2, "DELETE FROM note")])
    let new = Store(path: old.path, schema: schema) { [home = sandbox.home] in home / "saved/format-\($0).sqlite" }
    #expect(try await notes(in: new) == [])
    let copy = sandbox.home / "saved/format-1.sqlite"
    let before = try copy.contents()
    let saved = try Store.inspect(copy, schema: schema) { "\($1) \(try $0.value("SELECT text FROM note") ?? "")" }
    #expect(saved == "1 kept")
    #expect(try copy.contents() == before && copy.parent.filesBelow() == [copy])
  }

  @Test func damageNeverReplacesASoundCopy() async throws {
    let sandbox = try Sandbox()
    let store = try await storeWithANote(sandbox, isPrecious: true)
    let copy = sandbox.home / "copy.sqlite"
    try await store.save(as: copy)
    let sound = try copy.contents()
    try store.path.write(sound.prefix(4096) + repeatElement(0x55, count: sound.count - 4096))
    let error = await #expect(throws: DatabaseError.self) { try await store.save(as: copy) }
    #expect(error?.kind == .damaged && error?.path == store.path)
    #expect(try copy.contents() == sound)
  }

  @Test func aPreciousCommitWaitsForTheDisk() async throws {
    let sandbox = try Sandbox()
    let extra = 3
    #expect(try await store(sandbox).write { try $0.count("PRAGMA synchronous") } == extra)
  }

  /// The second has spilled half of its transaction into the file. The third keeps even the readers of a WAL out.
  @Test(arguments: [
    (true, "BEGIN EXCLUSIVE"),
    (true, "PRAGMA cache_size = 1; BEGIN; UPDATE note SET text = 'lost'; INSERT INTO note SELECT zeroblob(900000)"),
    (false, "PRAGMA locking_mode = EXCLUSIVE; UPDATE note SET text = 'kept'; BEGIN; DELETE FROM note"),
  ])
  func aReadSeesTheLastCommitWhileAWriterIsStuck(isPrecious: Bool, statements: String) async throws {
    let sandbox = try Sandbox()
    let store = try await storeWithANote(sandbox, isPrecious: isPrecious)
    await store.close()
    let writer = try await SQLiteShell(store.path, running: statements)
    #expect(try await notes(in: store) == ["kept"])
    writer.kill()
    try await store.write { try $0.run("INSERT INTO note VALUES ('later')") }
    #expect(try await notes(in: store) == ["kept", "later"])
  }

  @Test(arguments: [true, false]) func aWriteSaysWhichProcessItWaitsFor(isPrecious: Bool) async throws {
    let sandbox = try Sandbox()
    let store = try await storeWithANote(sandbox, isPrecious: isPrecious)
    let other = try await SQLiteShell(store.path, running: "BEGIN IMMEDIATE")
    let reports = Recorder<String?>()
    let writing = Task {
      try await LockWait.reporting(to: reports.add) { try await store.write { try $0.run("DELETE FROM note") } }
    }
    try await eventually("the report") { !reports.all.isEmpty }
    #expect(reports.all[0]?.hasPrefix("waiting for process \(other.program.id) (sqlite3 ") == true)
    other.kill()
    #expect(try await writing.value == 1)
    #expect(reports.all.dropFirst() == [nil])
  }

  @Test func aSmallReadDoesNotQueueBehindALongOneOrAWrite() async throws {
    let sandbox = try Sandbox()
    let store = try await storeWithANote(sandbox, isPrecious: false)
    let begun = Recorder<Bool>()
    let release = DispatchSemaphore(value: 0)
    let hold: @Sendable (Connection) -> Bool = { _ in
      begun.add(true)
      return release.wait(timeout: .now() + 30) == .success
    }
    async let longRead = store.read(hold)
    async let longWrite = store.write(hold)
    try await eventually("both to begin") { begun.all.count == 2 }
    #expect(try await notes(in: store) == ["kept"])
    for _ in 0..<2 { release.signal() }
    #expect(try await [longRead, longWrite] == [true, true])
  }

  @Test func aFailedMigrationOrWriteLeavesNothingBehind() async throws {
    let sandbox = try Sandbox()
    let first = store(sandbox)
    await #expect(throws: Problem.self) {
      try await first.write { connection in
        try connection.run("INSERT INTO note VALUES ('a')")
        throw Problem("stop")
      }
    }
    #expect(throws: DatabaseError.self) {
      try store(sandbox, [Migration(toFormat: 2, "CREATE TABLE other (a)"), Migration(toFormat: 3, "nonsense")]).open()
    }
    #expect(
      try await first.read { try [$0.count("SELECT count(*) FROM note"), $0.count("PRAGMA user_version")] } == [0, 1])
  }
}
