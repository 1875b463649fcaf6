import Basics
import MediaAnalysis
import Model

/// The one type that copies decisions, faces and groupings into the catalog, and that keeps the stamps of those copies.
///
/// Every copy is made under the edit lock, so none can overtake a newer decision.
struct DecisionMirror: Sendable {
  /// What the user decided about one content.
  private struct Decided: Sendable {
    let content: ContentID
    let anchors: [Anchor]
    let rejections: [Rejection]
    let marks: [Mark]
    let date: LocalTime?
    let pick: PickRecord
    let fileDiscards: [FileDiscard]
    let albums: [AlbumID]
    let separations: Set<String>
  }

  let directory: DataDirectory
  let decisions: DecisionStore
  let catalog: Catalog

  /// Whether the copy is behind, as after a crash between the two writes, or with a restored or new store.
  func isBehind() async throws -> Bool {
    try await catalog.read { try $0.stamps.decisionRevision() } != decisions.read { try $0.revision() }
  }

  /// Holds the edit lock, with the catalog's copy of the decisions up to date.
  func editing<Value>(isolation: isolated (any Actor)? = #isolation, _ body: (EditLock) async throws -> Value)
    async throws -> Value
  {
    try await directory.prepare()
    // A store that was emptied must not be begun afresh, or its next backup would replace the good one.
    try await decisions.backups.checkStore()
    return try await directory.whileEditing { lock in
      try await catchUp(holding: lock)
      return try await body(lock)
    }
  }

  func catchUp() async throws { try await editing { _ in } }

  /// Changes the decisions, and then their copy. With a summary, it is one step of undo.
  @discardableResult
  func change<Value: Sendable>(
    undoableAs summary: String? = nil, holding lock: EditLock,
    _ body: @escaping @Sendable (inout Editor) throws -> Value
  ) async throws -> Value {
    let (value, change) = try await decisions.change(undoableAs: summary, holding: lock, body)
    try await copy(change, holding: lock)
    return value
  }

  /// The same, for a change that reads nothing from the catalog first.
  @discardableResult
  func change<Value: Sendable>(
    undoableAs summary: String? = nil, _ body: @escaping @Sendable (inout Editor) throws -> Value
  ) async throws -> Value {
    try await editing { try await change(undoableAs: summary, holding: $0, body) }
  }

  /// Gives items the analyzer's faces in place of those that they had, each with its decision.
  func setFaces(_ results: [(asset: Asset, faces: [FaceGroupAnalyzer.Face])]) async throws {
    guard !results.isEmpty else { return }
    try await directory.whileEditing { _ in
      let decided = try await decided(about: Set(results.map(\.asset.content))).filter { !$0.anchors.isEmpty }
      try await catalog.write { tables in
        for result in results {
          try tables.faces.replaceFaces(of: result.asset.item, with: result.faces)
          if !result.faces.isEmpty { try tables.unsentDates.add(result.asset.item) }
        }
        if try Self.apply(decided, to: tables) { try tables.stamps.renewConstraintsStamp() }
      }
    }
  }

  /// Gives videos their highlights, counted with the user's marks.
  func setHighlights(_ results: [(asset: Asset, found: FoundHighlights?)]) async throws {
    try await directory.whileEditing { _ in
      let decided = try await decided(about: Set(results.map(\.asset.content)))
      try await catalog.write { tables in
        for result in results { try tables.items.setFoundHighlights(result.found, of: result.asset.item) }
        for video in decided { try tables.items.countHighlights(of: video.content, under: video.marks) }
      }
    }
  }

  /// Copies the analyzer's latest grouping, unless a decision has come since it was begun.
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
        // An anchor that agreed with the last grouping did not renew the stamp, so this one may not know of it.
        let defied = try grouping.entities.count { try tables.faces.assign(FaceID($0.face), in: PersonID($0.entity)) }
        if defied > 0 { try tables.stamps.renewConstraintsStamp() }
        try tables.stamps.setPlacementRevision(grouping.revision, in: store)
        return defied == 0
      }
    }
  }

  private func catchUp(holding lock: EditLock) async throws {
    guard try await isBehind() else { return }
    let stored = try await decisions.read { (contents: try $0.decidedContents(), people: try $0.allPeople().map(\.id)) }
    let shown = try await catalog.read {
      (contents: try $0.items.contentsShowingDecisions(), people: try $0.people.decidedIDs())
    }
    let everything = DecisionChange(
      contents: Set(stored.contents + shown.contents), people: Set(stored.people + shown.people),
      touchesRejections: true, touchesAlbums: true)
    try await copy(everything, holding: lock)
  }

  private func copy(_ change: DecisionChange, holding lock: EditLock) async throws {
    let decided = try await decided(about: change.contents)
    let (records, revision) = try await decisions.read { (try $0.people(change.people), try $0.revision()) }
    let people = Dictionary(uniqueKeysWithValues: records.map { ($0.id, $0) })
    let albums = change.touchesAlbums ? try await decisions.read { try $0.allAlbums() } : nil
    try await catalog.write { tables in
      if let albums { try tables.albums.replaceAll(with: albums) }
      let facesMatter = try Self.apply(decided, to: tables)
      let peopleWhoMatter = try change.people.count { try tables.people.setDecided(people[$0], for: $0) }
      if facesMatter || peopleWhoMatter > 0 || change.touchesRejections { try tables.stamps.renewConstraintsStamp() }
      try tables.stamps.setDecisionRevision(revision)
    }
  }

  /// Returns whether the grouping may change.
  private static func apply(_ decided: [Decided], to tables: CatalogTables) throws -> Bool {
    var affectsGrouping = false
    for one in decided {
      if try tables.faces.applyAnchors(one.anchors, rejections: one.rejections, in: one.content) {
        affectsGrouping = true
      }
      try tables.items.countHighlights(of: one.content, under: one.marks)
      try tables.items.setCorrectedDate(one.date, of: one.content)
      try tables.picks.set(one.pick)
      try tables.discards.set(one.fileDiscards, of: one.content)
      try tables.albums.setAlbums(one.albums, holding: one.content)
      try tables.stacks.setSeparations(one.separations, of: one.content)
    }
    return affectsGrouping
  }

  private func decided(about contents: Set<ContentID>) async throws -> [Decided] {
    try await decisions.read { records in
      try contents.map {
        Decided(
          content: $0, anchors: try records.anchors(in: $0), rejections: try records.rejections(in: $0),
          marks: try records.marks(in: $0), date: try records.date(of: $0), pick: try records.pick(of: $0),
          fileDiscards: try records.fileDiscards(of: $0), albums: try records.albums(holding: $0),
          separations: try records.separations(of: $0))
      }
    }
  }
}
