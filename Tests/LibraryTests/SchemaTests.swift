import Basics
import Database
import Platform
import TestSupport
import Testing

@testable import Analyses
@testable import Catalog
@testable import Decisions
@testable import Library
@testable import MediaAnalysis

/// The present schemas, the migrations and the stores that each release wrote must all agree.
struct SchemaTests {
  static let fixtures = Checkout.root / "Tests/Fixtures"
  static let formats = Array((1...).prefix { FileSystem.exists(fixtures / "format-\($0)") })
  static let schemas = [
    "names.sqlite": DecisionSchema.schema, "cache/catalog.sqlite": CatalogSchema.schema,
    "analysis/faces.sqlite": FaceRecords.schema, "analysis/videos.sqlite": VideoRecords.schema,
  ]

  let sandbox: Sandbox

  init() throws { sandbox = try Sandbox() }

  func copy(of store: String, inFormat format: Int) throws -> BytePath {
    let target = sandbox.home / "\(format).sqlite"
    try target.write((Self.fixtures / "format-\(format)" / store).contents())
    return target
  }

  /// Each table, index and trigger without its comments and layout, after opening the file with this schema.
  func definitions(of path: BytePath, openedWith schema: Schema) async throws -> [String] {
    let statements = try await Store(path: path, schema: schema).write {
      try $0.values(
        "SELECT sql FROM sqlite_master WHERE sql IS NOT NULL AND name <> 'file_identity' ORDER BY name", as: String.self
      )
    }
    return statements.map { statement in
      statement.replacing(/--.*/, with: "").filter { !$0.isWhitespace }
    }
  }

  @Test(arguments: schemas.keys.sorted(), formats)
  func theMigrationsArriveAtThePresentSchema(store: String, format: Int) async throws {
    let schema = try #require(Self.schemas[store])
    let migrated = try await definitions(of: copy(of: store, inFormat: format), openedWith: schema)
    let new = try await definitions(of: sandbox.home / "new.sqlite", openedWith: schema)
    #expect(!new.isEmpty && Set(migrated).symmetricDifference(new) == [])
  }

  @Test(arguments: schemas.keys.sorted(), formats.dropFirst())
  func releasedMigrationsAreUnchanged(store: String, format: Int) async throws {
    let schema = try #require(Self.schemas[store])
    let asReleased = Schema(
      identifier: schema.identifier, present: "", migrations: schema.migrations.filter { $0.format <= format })
    let released = try copy(of: store, inFormat: format)
    #expect(try Store.inspect(released, schema: asReleased) { $1 } == asReleased.fileVersion)
    let migrated = try await definitions(of: copy(of: store, inFormat: 1), openedWith: asReleased)
    #expect(try await definitions(of: released, openedWith: asReleased) == migrated)
  }

  /// The scene store came with format 6.
  @Test(arguments: formats.dropFirst(5)) func theSceneStoreArrivesAtItsPresentSchemaToo(format: Int) async throws {
    let migrated = try await definitions(
      of: copy(of: "analysis/scenes.sqlite", inFormat: format), openedWith: SceneStore.schema)
    #expect(try await migrated == definitions(of: sandbox.home / "new.sqlite", openedWith: SceneStore.schema))
  }

  @Test func theLatestMigrationHasAFixture() {
    #expect(Self.schemas.values.flatMap(\.migrations).map(\.format).max() == Self.formats.last)
  }
}
