import Basics
import Database
import Platform
import TestSupport
import Testing

struct DatabaseTests {
  let migrations = ["CREATE TABLE note (text TEXT)", "ALTER TABLE note ADD COLUMN size INTEGER DEFAULT 7"]

  func store(_ sandbox: Sandbox, _ migrations: [String]) -> Store {
    Store(path: sandbox.home / "test.sqlite", schema: Schema(identifier: 1, isPrecious: true, migrations: migrations))
  }

  @Test func migrationsRunInOrderAndALaterFormatIsRefusedUntouched() async throws {
    let sandbox = try Sandbox()
    try await store(sandbox, [migrations[0]]).write { try $0.run("INSERT INTO note VALUES (\("it's"))") }
    let later = store(sandbox, migrations)
    #expect(try await later.read { try $0.values("SELECT text || size FROM note", as: String.self) } == ["it's7"])
    let before = try later.path.contents()
    let error = await #expect(throws: DatabaseError.self) {
      try await store(sandbox, [migrations[0]]).write { try $0.run("DELETE FROM note") }
    }
    #expect(error?.kind == .fromLaterRelease)
    #expect(try later.path.contents() == before)
  }

  @Test func aFailedMigrationOrWriteLeavesNothingBehind() async throws {
    let sandbox = try Sandbox()
    let first = store(sandbox, [migrations[0]])
    await #expect(throws: Problem.self) {
      try await first.write { connection in
        try connection.run("INSERT INTO note VALUES ('a')")
        throw Problem("stop")
      }
    }
    #expect(throws: DatabaseError.self) { try store(sandbox, migrations + ["nonsense"]).open() }
    #expect(
      try await first.read { try [$0.count("SELECT count(*) FROM note"), $0.count("PRAGMA user_version")] } == [0, 1])
  }
}
