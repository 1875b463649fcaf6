import BaseTestSupport
import Basics
import Database
import Foundation
import Metadata
import Model
import Testing

@testable import Decisions

/// What must hold for every kind in the list. A new kind joins these tests through `namesFileWithEveryDecision`.
struct DecisionKindTests {
  let sandbox: Sandbox
  let directory: DataDirectory
  let decisions: DecisionStore

  init() async throws {
    sandbox = try Sandbox()
    directory = DataDirectory(root: sandbox.data)
    decisions = DecisionStore(directory: directory, timeZone: .gmt)
    try await directory.prepare()
  }

  func change(undoableAs summary: String?, _ body: @escaping @Sendable (inout Editor) throws -> String) async throws
    -> String
  {
    try await directory.whileEditing { try await decisions.change(undoableAs: summary, holding: $0, body).value }
  }

  @discardableResult
  func importEverything() async throws -> String {
    try await change(undoableAs: "Imported") {
      try $0.merge(NamesFile(reading: Array(namesFileWithEveryDecision.utf8)))
    }
  }

  func rowCounts() async throws -> [String: Int] {
    try await decisions.read { records in
      try ChangeLog.undoableTables(in: records.connection).reduce(into: [:]) {
        $0[$1.name] = try records.connection.count("SELECT count(*) FROM \(sql: $1.identifier)")
      }
    }
  }

  @Test func anImportReachesEveryTableAndUndoEmptiesEach() async throws {
    #expect(
      try await importEverything()
        == "Imported 2 people, 1 face, 1 video mark, 1 date, 1 rating, 1 favourite, 1 discard, 1 overruled pick, 2 albums, "
        + "2 changes to imported albums, 1 choice about a stack and 1 name of a trip"
    )
    #expect(try await rowCounts().values.hasOnly { $0 > 0 })
    _ = try await change(undoableAs: nil) { try $0.undo() }
    #expect(try await rowCounts().values.hasOnly { $0 == 0 })
  }

  @Test func anExportGivesBackWhatWasImportedAndASecondImportAddsNothing() async throws {
    let given = try NamesFile(reading: Array(namesFileWithEveryDecision.utf8)).encoded()
    try await importEverything()
    let counts = try await rowCounts()
    #expect(try await !importEverything().contains("differs"))
    #expect(try await rowCounts() == counts)
    let exported = try await decisions.read { try NamesFile($0).encoded() }
    #expect(String(decoding: exported, as: UTF8.self) == String(decoding: given, as: UTF8.self))
  }

  @Test func anHeirGainsTheGiversDecisions() async throws {
    try await importEverything()
    let heir = ContentID("1dd")
    let bequest = Bequest(
      giver: ContentID("1aa"), heir: heir, ratingOfGiver: 4, ratingOfHeir: 2, dateSourceOfHeir: .disk, facesOfHeir: [])
    _ = try await change(undoableAs: nil) { editor in
      try editor.pass(bequest)
      return ""
    }
    #expect(
      try await decisions.read { try $0.pick(of: heir) } == PickRecord(content: heir, rating: 4, pick: .favourite))
    #expect(try await decisions.read { try $0.date(of: heir) }?.date == "1999-12")
    #expect(try await decisions.read { try $0.albums(holding: heir) }.count == 1)
    #expect(try await decisions.read { try $0.anchors(in: heir) }.map(\.person) == [PersonID("panna")])
  }
}
