import BaseTestSupport
import Basics
import Database
import Model
import Testing

@testable import Catalog
@testable import Decisions
@testable import Indexing

struct DecisionMirrorTests {
  let sandbox: Sandbox
  let stores: Stores
  let copiedTables = CopiedTable.all.map(\.name) + ["decided", "discard"]

  init() async throws {
    sandbox = try Sandbox()
    stores = Stores(directory: DataDirectory(root: sandbox.data), timeZone: .gmt)
    try await stores.mirror.change(undoableAs: "Imported") {
      try $0.merge(NamesFile(reading: Array(namesFileWithEveryDecision.utf8)))
    }
  }

  /// The rows of each table that copies decisions.
  func copies() throws -> [String] {
    try copiedTables.map {
      try Program.tool("sqlite3", stores.directory.catalog, ["SELECT * FROM \($0) ORDER BY 1, 2"]).output
    }
  }

  @Test func theCopiesFollowAChangeAndItsUndo() async throws {
    let imported = try copies()
    #expect(imported.hasOnly { !$0.isEmpty })
    #expect(try await stores.catalog.read { try $0.albums.all() }.map(\.name) == ["Oma’s \"best\"", "Videos"])
    try await stores.mirror.change { try $0.undo() }
    #expect(try copies().hasOnly(\.isEmpty))
    try await stores.mirror.change { try $0.redo() }
    #expect(try copies() == imported)
  }

  @Test func aLostCatalogGetsEveryCopyBack() async throws {
    let imported = try copies()
    try await stores.catalog.file.remove()
    #expect(try await stores.mirror.isBehind())
    try await stores.mirror.catchUp()
    #expect(try copies() == imported)
  }

  @Test func decisionsThatLeftWithoutTheMirrorLeaveTheCatalogToo() async throws {
    _ = try await stores.directory.whileEditing { lock in
      try await stores.decisions.change(undoableAs: nil, holding: lock) { try $0.undo() }
    }
    #expect(try copies().hasOnly { !$0.isEmpty })
    try await stores.mirror.catchUp()
    #expect(try copies().hasOnly(\.isEmpty))
  }
}
