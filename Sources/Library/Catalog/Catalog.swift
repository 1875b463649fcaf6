import Database
import Model

/// The owner of `catalog.sqlite`: the list of files, items, faces and people that every screen reads.
final class Catalog: Sendable {
  private let store: Store

  init(directory: DataDirectory) {
    store = Store(path: directory.catalog, schema: CatalogSchema.schema, discardsDamage: true)
  }

  var file: StoreFile { StoreFile(store) }

  func read<Value: Sendable>(_ body: @escaping @Sendable (CatalogTables) throws -> Value) async throws -> Value {
    try await store.read { try body(CatalogTables($0)) }
  }

  /// All of it happens, or none. People and stacks are brought up to date in the same transaction.
  @discardableResult
  func write<Value: Sendable>(_ body: @escaping @Sendable (CatalogTables) throws -> Value) async throws -> Value {
    try await store.write { connection in
      let tables = CatalogTables(connection)
      let value = try body(tables)
      try tables.people.refresh()
      try tables.stacks.refresh()
      return value
    }
  }
}

/// The catalog inside one transaction. Its SQL stays behind these.
struct CatalogTables {
  private let connection: Connection

  fileprivate init(_ connection: Connection) { self.connection = connection }

  var directories: DirectoryIndex { DirectoryIndex(connection) }
  var files: FileIndex { FileIndex(connection) }
  var items: ItemIndex { ItemIndex(connection) }
  var times: TimeIndex { TimeIndex(connection) }
  var places: PlaceIndex { PlaceIndex(connection) }
  var words: WordIndex { WordIndex(connection) }
  var matcher: WordMatcher { WordMatcher(connection: connection) }
  var details: DetailIndex { DetailIndex(connection) }
  var picks: PickIndex { PickIndex(connection) }
  var discards: DiscardIndex { DiscardIndex(connection) }
  var albums: AlbumIndex { AlbumIndex(connection) }
  var queries: QueryResolver { QueryResolver(connection) }
  var pairs: PairIndex { PairIndex(connection) }
  var stacks: StackIndex { StackIndex(connection) }
  var tidying: TidyIndex { TidyIndex(connection) }
  var faces: FaceIndex { FaceIndex(connection) }
  var people: PeopleIndex { PeopleIndex(connection) }
  var analyses: AnalysisIndex { AnalysisIndex(connection) }
  var vanished: VanishedIndex { VanishedIndex(connection) }
  var unsentDates: UnsentDateIndex { UnsentDateIndex(connection) }
  var decisions: DecisionIndex { DecisionIndex(connection) }
  var stamps: MirrorStamps { MirrorStamps(connection) }

  func listing(_ listing: Listing) throws -> ListingIndex { try ListingIndex(connection: connection, listing: listing) }
}
