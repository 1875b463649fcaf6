import BaseTestSupport
import Basics
import Decisions
import Foundation
import Model
import Platform
import Testing

struct BackupRotationTests {
  let sandbox: Sandbox
  let directory: DataDirectory
  let decisions: DecisionStore
  let person: PersonID
  var folder: BytePath { sandbox.data / "backups" }

  init() async throws {
    sandbox = try Sandbox()
    directory = DataDirectory(root: sandbox.data)
    decisions = DecisionStore(directory: directory, timeZone: .gmt)
    try await directory.prepare()
    person = try await directory.whileEditing { [decisions] lock in
      try await decisions.change(undoableAs: nil, holding: lock) { try $0.addPerson(named: nil) }.value
    }
  }

  /// Makes a decision, and brings the backups up to date.
  func name(_ name: String) async throws {
    try await directory.whileEditing { lock in
      _ = try await decisions.change(undoableAs: "Named", holding: lock) { [person] in try $0.name(person, name) }
    }
    try await decisions.backups.update()
  }

  /// Each backup by its file's name, with the name that it holds. The present day is written as “today”.
  func backups() throws -> [String] {
    try folder.filesBelow().map { path in
      let name = try dump(path, "SELECT name FROM person WHERE name IS NOT NULL")
      return "\(path.name.withoutExtension) \(name.trimmed)".replacing(/names-20[2-9][\d-]+/, with: "today")
    }
  }

  /// Makes today's backup one of an earlier day.
  func backdate(to day: String) throws {
    let newest = try #require(try folder.filesBelow().last)
    try FileSystem.move(newest, to: folder / "names-\(day).sqlite")
  }

  @Test func theLastStateOfEachOfFiveDaysIsKept() async throws {
    for day in 1...6 {
      try await name("Morning\(day)")
      try await name("Evening\(day)")
      try backdate(to: "2001-0\(day)-15")
    }
    try await name("Now")
    #expect(try backups() == (3...6).map { "names-2001-0\($0)-15 Evening\($0)" } + ["today Now"])
  }

  @Test func aDayWithoutADecisionPushesNoBackupOut() async throws {
    try await name("Anna")
    try backdate(to: "2001-01-15")
    try await decisions.backups.update()
    #expect(try backups() == ["names-2001-01-15 Anna"])
  }

  @Test func onlyDailyAndUnfinishedCopiesAreRemoved() async throws {
    try await name("Anna")
    let bytes = try #require(try folder.filesBelow().first).contents()
    let kept = ["damaged-abcd", "format-1", "mine"]
    let daily = (1...6).map { "names-2001-0\($0)-15" }
    for stem in kept + daily + ["partial-abcd"] { try (folder / "\(stem).sqlite").write(bytes) }
    try await name("Anne")
    #expect(try backups() == (kept + daily.suffix(4)).map { $0 + " Anna" } + ["today Anne"])
  }
}
