import BaseTestSupport
import Basics
import Database
import Foundation
import Metadata
import Model
import Platform
import Testing

@testable import Decisions

struct DecisionMigrationTests {
  let sandbox: Sandbox
  let directory: DataDirectory

  init() throws {
    sandbox = try Sandbox()
    directory = DataDirectory(root: sandbox.data)
  }

  @Test func theNamesAreSavedBeforeTheyAreMigratedAndBackupsStayAsTheyAre() async throws {
    try sandbox.copyFixture(1)
    let before = try dump(directory.names, ".dump")
    let daily = directory.backups / "names-2026-12-25.sqlite"
    let dailyBytes = try daily.contents()
    let decisions = DecisionStore(directory: directory, timeZone: .gmt)
    #expect(try await decisions.read { try $0.namedPeople() }.count == 3)
    #expect(try await decisions.backups.survey().map(\.isSound) == [true, true])
    #expect(try dump(directory.names, "PRAGMA user_version") == "\(DecisionSchema.schema.fileVersion)\n")
    #expect(try dump(directory.backups / "format-1.sqlite", ".dump") == before)
    #expect(try daily.contents() == dailyBytes)
  }

  @Test func theBackupBeforeAMigrationIsNamedForTheLibrarysStorageFormat() async throws {
    try sandbox.copyFixture(7)
    _ = try await DecisionStore(directory: directory, timeZone: .gmt).read { try $0.revision() }
    #expect(FileSystem.exists(directory.backups / "format-7.sqlite"))
  }

  @Test func undoReachesANewTableAndOldStepsOutliveANewColumn() async throws {
    try sandbox.copyFixture(1)
    let later = """
      CREATE TABLE rating (id INTEGER PRIMARY KEY AUTOINCREMENT, content TEXT NOT NULL, stars INTEGER NOT NULL);
      ALTER TABLE person ADD COLUMN nickname TEXT NOT NULL DEFAULT 'unknown';
      """
    let schema = Schema(
      identifier: 0x4C6B_4E61, isPrecious: true, present: DecisionSchema.schema.present + later,
      migrations: DecisionSchema.schema.migrations + [Migration(toFormat: 99, later)])
    let decisions = DecisionStore(directory: directory, timeZone: .gmt, schema: schema)
    try await directory.whileEditing { lock in
      let rated = try await decisions.change(undoableAs: "Rated", holding: lock) {
        try $0.connection.run("INSERT INTO rating (content, stars) VALUES ('1abc', 4)")
      }
      #expect(rated.change.contents == [ContentID("1abc")])
      #expect(try await decisions.change(undoableAs: nil, holding: lock) { try $0.undo() }.value == "Rated")
      #expect(try dump(directory.names, "SELECT count(*) FROM rating") == "0\n")
      _ = try await decisions.change(undoableAs: nil, holding: lock) { try [$0.undo(), $0.redo(), $0.redo()] }
    }
    #expect(try dump(directory.names, "SELECT stars FROM rating") == "4\n")
    #expect(try dump(directory.names, "SELECT nickname FROM person WHERE hidden") == "unknown\n")
  }

  @Test func noTableOfDecisionsEscapesUndoUnnoticed() async throws {
    let store = Store(path: directory.names, schema: DecisionSchema.schema)
    let escaping = try await store.read { connection in
      let all: [String] = try connection.values("SELECT name FROM sqlite_master WHERE type = 'table'")
      return Set(all).subtracting(try ChangeLog.undoableTables(in: connection).map(\.name))
    }
    #expect(
      escaping == [
        "state", "folder", "tag_name", "forgotten_name", "first_holder", "trashed", "step", "history",
        "sqlite_sequence",
      ])
  }
}
