import Basics
import Catalog
import Decisions
import MediaAnalysis
import Metadata
import Model

/// The one type that copies decisions, faces and groupings into the catalog, and that keeps the stamps of those copies.
///
/// Every copy is made under the edit lock, so none can overtake a newer decision.
package struct DecisionMirror: Sendable {
  private let directory: DataDirectory
  private let decisions: DecisionStore
  private let catalog: Catalog

  init(_ stores: Stores) {
    directory = stores.directory
    decisions = stores.decisions
    catalog = stores.catalog
  }

  /// Returns whether the catalog's copy of the decisions is out of date. That happens after a crash between the two
  /// writes, and when a store is restored or new.
  package func isBehind() async throws -> Bool {
    try await catalog.read { try $0.stamps.decisionRevision() } != decisions.read { try $0.revision() }
  }

  /// Takes the edit lock, brings the catalog's copy of the decisions up to date, and runs `body`.
  package func editing<Value>(isolation: isolated (any Actor)? = #isolation, _ body: (EditLock) async throws -> Value)
    async throws -> Value
  {
    try await directory.prepare()
    // An emptied store must not be used as if it were new, or its next backup would replace the good one.
    try await decisions.backups.checkStore()
    return try await directory.whileEditing { lock in
      try await catchUp(holding: lock)
      return try await body(lock)
    }
  }

  package func catchUp() async throws { try await editing { _ in } }

  /// Changes the decisions, and then the catalog's copy of them. If a summary is given, the change is one step of undo.
  @discardableResult
  package func change<Value: Sendable>(
    undoableAs summary: String? = nil, holding lock: EditLock,
    _ body: @escaping @Sendable (inout Editor) throws -> Value
  ) async throws -> Value {
    let (value, change) = try await decisions.change(undoableAs: summary, holding: lock, body)
    try await copy(change, holding: lock)
    return value
  }

  /// Takes the edit lock and makes a change. Use it when nothing has to be read from the catalog under the lock first.
  @discardableResult
  package func change<Value: Sendable>(
    undoableAs summary: String? = nil, _ body: @escaping @Sendable (inout Editor) throws -> Value
  ) async throws -> Value {
    try await editing { try await change(undoableAs: summary, holding: $0, body) }
  }

  /// Writes what analyses found into the catalog, with the user's decisions about those faces and highlights.
  /// - Parameters:
  ///   - results: The facts, each with its item.
  ///   - finish: Further changes to make in the same transaction.
  package func show(
    _ results: [(asset: Asset, facts: ItemFacts)], then finish: @escaping @Sendable (CatalogTables) throws -> Void
  )
    async throws
  {
    func write(_ effects: [ContentEffect]) async throws {
      try await catalog.write { tables in
        for (asset, facts) in results { try tables.show(facts, of: asset.item) }
        try tables.decisions.apply(effects)
        try finish(tables)
      }
    }
    guard results.contains(where: \.facts.isSubjectToDecisions) else {
      try await write([])
      return
    }
    try await directory.whileEditing { _ in
      let effects = try await decisions.read { records in
        try results.compactMap { asset, facts in
          try records.effect(onNew: facts, of: asset.content).map { (asset.content, $0) }
        }
      }
      try await write(effects)
    }
  }

  /// Copies the analyzer's latest grouping, unless the user has made a decision since that grouping began.
  /// - Returns: Whether the catalog now has a grouping under the current decisions.
  func copyGrouping(from analyzer: FaceGroupAnalyzer) async throws -> Bool {
    try await editing { _ in
      let store = try await analyzer.file.identity()
      let (stamp, revision, unplaced) = try await catalog.read {
        (try $0.stamps.constraintsStamp(), try $0.stamps.placementRevision(in: store), try $0.faces.unplaced())
      }
      // A face may have reached the catalog after its placement was copied.
      let grouping = try await analyzer.placements(since: revision, andOf: unplaced.map(\.inAnalyzer), labelled: stamp)
      guard let grouping else { return false }
      guard grouping.revision != revision || !grouping.entities.isEmpty else { return true }
      return try await catalog.write { tables in
        // An anchor that agreed with the last grouping did not renew the stamp, so this grouping may contradict it.
        let defied = try grouping.entities.count {
          try tables.faces.assign(FaceID($0.face), in: PersonID($0.entity), isLoose: $0.isLoose)
        }
        if defied > 0 { try tables.stamps.renewConstraintsStamp() }
        try tables.stamps.setPlacementRevision(grouping.revision, in: store)
        return defied == 0
      }
    }
  }

  private func catchUp(holding lock: EditLock) async throws {
    guard try await isBehind() else { return }
    var everything = try await decisions.read { try $0.changeToEverything() }
    let shown = try await catalog.read {
      (contents: try $0.decisions.decidedContents(), people: try $0.people.decidedIDs())
    }
    everything.contents.formUnion(shown.contents)
    everything.people.formUnion(shown.people)
    try await copy(everything, holding: lock)
  }

  private func copy(_ change: DecisionChange, holding lock: EditLock) async throws {
    let copy = try await decisions.read { try $0.copy(of: change) }
    try await catalog.write { try $0.decisions.apply(copy) }
  }
}
