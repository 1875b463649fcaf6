import Basics
import Database
import Decisions
import Model

/// The owner of `catalog.sqlite`: the list of files, items, faces and people that every screen reads.
package final class Catalog: Sendable {
  private let store: Store
  private let today: @Sendable () -> CalendarDay

  package init(directory: DataDirectory, today: @escaping @Sendable () -> CalendarDay) {
    self.today = today
    store = Store(path: directory.catalog, schema: CatalogSchema.schema, discardsDamage: true)
  }

  package var file: StoreFile { StoreFile(store) }

  package func read<Value: Sendable>(_ body: @escaping @Sendable (CatalogTables) throws -> Value) async throws -> Value
  {
    try await store.read { [today] in try body(CatalogTables($0, today: today())) }
  }

  /// Runs `body` in one transaction, so that either all of its writes are stored or none. People, stacks, places
  /// and trips are brought up to date in the same transaction.
  @discardableResult
  package func write<Value: Sendable>(_ body: @escaping @Sendable (CatalogTables) throws -> Value) async throws -> Value
  {
    try await store.write { [today] connection in
      let tables = CatalogTables(connection, today: today())
      let value = try body(tables)
      try tables.stacks.refresh()
      try tables.people.refresh()
      try tables.places.refresh()
      try tables.travels.refresh()
      return value
    }
  }
}

/// The catalog's tables inside one transaction. All of the catalog's SQL is behind these accessors.
package struct CatalogTables {
  private let connection: Connection
  private let today: CalendarDay

  fileprivate init(_ connection: Connection, today: CalendarDay) {
    self.connection = connection
    self.today = today
  }

  package var directories: DirectoryIndex { DirectoryIndex(connection) }
  package var files: FileIndex { FileIndex(connection) }
  package var recorder: FileRecorder { FileRecorder(connection: connection) }
  package var items: ItemIndex { ItemIndex(connection) }
  package var times: TimeIndex { TimeIndex(connection) }
  package var places: PlaceIndex { PlaceIndex(connection) }
  package var travels: TravelIndex { TravelIndex(connection) }
  package var trips: TripIndex { TripIndex(connection) }
  package var words: WordIndex { WordIndex(connection) }
  package var prints: PrintIndex { PrintIndex(connection) }
  package var matcher: WordMatcher { WordMatcher(connection: connection) }
  package var details: DetailIndex { DetailIndex(connection) }
  package var sets: ItemSetReader { ItemSetReader(connection: connection, today: today) }
  package var picks: PickIndex { PickIndex(connection) }
  package var discards: DiscardIndex { DiscardIndex(connection) }
  package var albums: AlbumIndex { AlbumIndex(connection) }
  package var arrivals: ArrivalIndex { ArrivalIndex(connection) }
  package var intakes: IntakeIndex { IntakeIndex(connection: connection, today: today) }
  package var queries: QueryResolver { QueryResolver(connection: connection, today: today) }
  package var pairs: PairIndex { PairIndex(connection) }
  package var stacks: StackIndex { StackIndex(connection) }
  package var tidying: TidyIndex { TidyIndex(connection) }
  package var faces: FaceIndex { FaceIndex(connection) }
  package var people: PeopleIndex { PeopleIndex(connection) }
  package var roster: RosterIndex { RosterIndex(connection) }
  package var analyses: AnalysisIndex { AnalysisIndex(connection) }
  package var vanished: VanishedIndex { VanishedIndex(connection) }
  package var unsentDates: UnsentDateIndex { UnsentDateIndex(connection) }
  package var decisions: DecisionIndex { DecisionIndex(connection) }
  package var stamps: MirrorStamps { MirrorStamps(connection) }

  package func listing(_ listing: Listing) throws -> ListingIndex {
    try ListingIndex(connection: connection, listing: listing, today: today)
  }
}
