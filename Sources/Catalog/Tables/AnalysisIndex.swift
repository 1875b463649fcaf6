import Basics
import Database
import Metadata
import Model

/// An item with the analyses that it still needs.
package struct DueItem: Sendable {
  package let asset: Asset
  package var analyses: Set<AnalysisID>
  package let files: [KnownFile]
}

/// An item that some analysis is due for, with what it takes to estimate the work.
package struct UnanalyzedItem: Sendable {
  package let id: ItemID
  package let kind: Item.Kind
  package let taken: LocalTime
  package let size: PixelSize
  package let duration: Double
  package let fileName: BytePath
  package let bytes: Int
}

/// What each analysis has done for each item, and in which version.
package struct AnalysisIndex {
  /// The properties of an analysis that decide whether its results are still valid.
  package struct Registration: Equatable, Sendable {
    package let id: AnalysisID
    package let version: String
    /// The kinds of item that the analysis takes, separated by spaces.
    package let kinds: String
    /// The identities of the analysis's stores.
    package let stores: String

    package init(id: AnalysisID, version: String, kinds: String, stores: String) {
      self.id = id
      self.version = version
      self.kinds = kinds
      self.stores = stores
    }
  }

  private let connection: Connection

  init(_ connection: Connection) { self.connection = connection }

  /// Returns the analyses that the last scan registered, in order of ID.
  package func registered() throws -> [Registration] {
    try connection.rows("SELECT id, version, kinds, stores FROM analysis ORDER BY id") {
      try Registration(id: $0["id"], version: $0["version"], kinds: $0["kinds"], stores: $0["stores"])
    }
  }

  /// Records the current analyses. An analysis that is new, or has lost a store, becomes due for every item that it
  /// takes.
  /// - Returns: The analyses that keep their results, but have a new version.
  package func register(_ current: [Registration]) throws -> [AnalysisID] {
    var changed: [AnalysisID] = []
    let known = try registered()
    for old in known where !current.contains(where: { $0.id == old.id }) { try unregister(old.id) }
    for new in current where !known.contains(new) {
      let hasSameResults = known.contains { $0.id == new.id && $0.kinds == new.kinds && $0.stores == new.stores }
      guard hasSameResults else {
        try startAfresh(new)
        continue
      }
      try connection.run("UPDATE analysis SET version = \(new.version) WHERE id = \(new.id)")
      changed.append(new.id)
    }
    return changed
  }

  package func makeDue(_ kind: Item.Kind, for analysis: AnalysisID, unlessAt version: String) throws {
    try connection.run(
      """
      UPDATE analysis_state SET due = 1, failure = NULL WHERE analysis = \(analysis) AND version IS NOT \(version)
        AND item IN (SELECT id FROM item WHERE kind = \(kind))
      """)
  }

  package func makeDue(_ item: ItemID, for analysis: AnalysisID) throws {
    try connection.run("UPDATE analysis_state SET due = 1 WHERE item = \(item) AND analysis = \(analysis)")
  }

  private func startAfresh(_ new: Registration) throws {
    try unregister(new.id)
    try connection.run(
      "INSERT INTO analysis (id, version, kinds, stores) VALUES (\(new.id), \(new.version), \(new.kinds), \(new.stores))"
    )
    try connection.run(
      "INSERT INTO analysis_state (item, analysis) SELECT id, \(new.id) FROM item WHERE instr(\(new.kinds), kind)")
  }

  private func unregister(_ id: AnalysisID) throws {
    try connection.run("DELETE FROM analysis WHERE id = \(id)")
    try connection.run("DELETE FROM analysis_state WHERE analysis = \(id)")
  }

  /// Returns the assets that the analysis has never run on according to this catalog. Its store may have results
  /// anyway.
  package func neverRun(_ analysis: AnalysisID, after last: ItemID?, limit: Int) throws -> [Asset] {
    try connection.rows(
      """
      SELECT \(sql: ItemIndex.assetColumns) FROM \(sql: Self.states)
      WHERE due AND analysis = \(analysis) AND version IS NULL AND state.item > \(last?.rawValue ?? 0) ORDER BY state.item LIMIT \(limit)
      """
    ) { try $0.asset() }
  }

  /// Returns the items that any of these analyses is due for, in order of ID.
  package func waiting(for analyses: [AnalysisID], after last: ItemID?, limit: Int = .max) throws -> [UnanalyzedItem] {
    try connection.rows(
      """
      SELECT item.id, kind, item.taken, \(sql: ItemIndex.sizeColumns), name, size, duration
      FROM \(sql: Self.workable(analyses)) AND state.item > \(last?.rawValue ?? 0) GROUP BY state.item ORDER BY state.item
      LIMIT \(limit)
      """
    ) { row in
      try UnanalyzedItem(
        id: row["id"], kind: row["kind"], taken: row["taken"], size: row.pixelSize(), duration: row["duration"],
        fileName: row["name"], bytes: row["size"])
    }
  }

  /// Returns an item's due work, or nil if none of these analyses is due for it or none of its files can be used.
  package func due(_ item: ItemID, for analyses: [AnalysisID]) throws -> DueItem? {
    let rows: [(asset: Asset, analysis: AnalysisID)] = try connection.rows(
      "SELECT \(sql: ItemIndex.assetColumns), analysis FROM \(sql: Self.workable(analyses)) AND state.item = \(item)"
    ) { try ($0.asset(), $0["analysis"]) }
    guard let asset = rows.first?.asset else { return nil }
    return DueItem(
      asset: asset, analyses: Set(rows.map(\.analysis)), files: try ItemIndex(connection).usableFiles(of: asset))
  }

  /// Returns how many items the analysis is due for, including offline ones, or nil if no scan has run it yet.
  package func remaining(for analysis: AnalysisID) throws -> Int? {
    try connection.value(
      """
      SELECT (SELECT count(*) FROM analysis_state INDEXED BY analysis_due WHERE due AND analysis = \(analysis))
      FROM analysis WHERE id = \(analysis)
      """)
  }

  /// Records that an analysis has run on an item. A failure that is recorded here lasts until the version changes.
  package func recordRun(of analysis: AnalysisID, version: String, on item: ItemID, failure: String? = nil) throws {
    try connection.run(
      """
      UPDATE analysis_state SET version = \(version), due = 0, failure = \(failure)
      WHERE item = \(item) AND analysis = \(analysis)
      """)
  }

  package func recordPassingFailure(_ failure: String, of analysis: AnalysisID, on item: ItemID) throws {
    try connection.run(
      "UPDATE analysis_state SET due = 1, failure = \(failure) WHERE item = \(item) AND analysis = \(analysis)")
  }

  package func retryPassingFailures() throws {
    try connection.run(
      "UPDATE analysis_state INDEXED BY analysis_failed SET failure = NULL WHERE failure IS NOT NULL AND due")
  }

  /// Returns the analyses whose stores have not been searched for results that this catalog has no item for.
  package func unswept() throws -> [AnalysisID] { try connection.values("SELECT id FROM analysis WHERE NOT swept") }
  package func setSwept(_ analysis: AnalysisID) throws {
    try connection.run("UPDATE analysis SET swept = 1 WHERE id = \(analysis)")
  }

  /// Joins the analyses' states with their items. The index holds only due rows, so a scan with nothing to do reads
  /// none.
  private static let states: SQL =
    "analysis_state state INDEXED BY analysis_due CROSS JOIN item ON item.id = state.item"

  /// Returns a join with a row for each due analysis and each file that it can be run on.
  private static func workable(_ analyses: [AnalysisID]) -> SQL {
    """
    \(sql: states) CROSS JOIN file ON file.item = item.id
    WHERE due AND state.failure IS NULL AND +analysis IN \(list: analyses) AND NOT pending AND \(sql: FileIndex.isUsable)
    """
  }
}
