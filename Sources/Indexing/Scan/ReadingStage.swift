import Analyses
import Basics
import Catalog
import Metadata
import Model

/// Reads the new and changed files of one round, and puts what is then due into the backlog.
struct ReadingStage: Sendable {
  /// The first batch is small, so that the analysis has work soon even on a slow disk.
  private static let firstBatchSize = 32
  private static let batchSize = 200
  private static let adoptionBatchSize = 2000

  private let stores: Stores
  private let reader: FileReader
  private let analyses: [any Analysis]
  private let passengers: [any Analysis]
  private let backlog: Backlog
  private let tally: ScanTally
  private var newFiles: [WaitingFile] = []
  private var lastAdopted: [AnalysisID: ItemID] = [:]
  private var lastQueued: ItemID?

  /// Whether some file had gone or changed since it was listed.
  private(set) var needsListing = false

  init(
    stores: Stores, reader: FileReader, analyses: [any Analysis], passengers: [any Analysis], backlog: Backlog,
    tally: ScanTally
  ) {
    self.stores = stores
    self.reader = reader
    self.analyses = analyses
    self.passengers = passengers
    self.backlog = backlog
    self.tally = tally
  }

  /// Reads the known files that have changed. Call it before any decode, since such a file may now hold another item.
  mutating func readKnownFiles() async throws {
    try await adoptStoredResults()
    let files = try await stores.catalog.read { try $0.files.waiting() }
    tally.expect(files)
    newFiles = files.filter { !$0.isKnown }
    for batch in files.filter(\.isKnown).chunks(of: Self.batchSize) {
      try await read(batch)
      tally.noteArrival(of: [], from: batch)
    }
    try await reader.finish()
    try await queueWhatIsDue(from: [])
    // In a rescan without new files, the analysis then has nothing to wait for.
    if newFiles.isEmpty { await backlog.complete() }
  }

  /// Reads the new files. It runs ahead of the analysis as fast as the disk allows, so that the whole library gets its
  /// dates early.
  mutating func readNewFiles() async throws {
    var rest = newFiles[...]
    var size = Self.firstBatchSize
    while !rest.isEmpty {
      let batch = Array(rest.prefix(size))
      rest = rest.dropFirst(size)
      size = min(size * 2, Self.batchSize)
      try await read(batch)
      try await queueWhatIsDue(from: batch)
    }
    try await reader.finish()
    await backlog.complete()
  }

  private mutating func read(_ batch: [WaitingFile]) async throws {
    let files = try await stores.catalog.read { try $0.files.unread(among: batch.map(\.id)) }
    if try await reader.read(files) { needsListing = true }
  }

  private mutating func queueWhatIsDue(from files: [WaitingFile]) async throws {
    try await adoptStoredResults()
    let items = try await stores.catalog.read { [analyses, passengers, lastQueued] in
      let slowWork = (analyses + passengers).compactMap(\.slowWork)
      let findsFaces = analyses.contains { $0.slowWork == nil }
      return try $0.analyses.waiting(for: analyses.map(\.id), after: lastQueued).map {
        WaitingItem($0, slowWork: slowWork, findsFaces: findsFaces)
      }
    }
    lastQueued = items.last?.id ?? lastQueued
    tally.noteArrival(of: items, from: files)
    await backlog.add(items)
  }

  private mutating func adoptStoredResults() async throws {
    for analysis in analyses + passengers {
      while true {
        try Task.checkCancellation()
        let assets = try await stores.catalog.read { [last = lastAdopted[analysis.id]] in
          try $0.analyses.neverRun(analysis.id, after: last, limit: Self.adoptionBatchSize)
        }
        guard let last = assets.last else { break }
        lastAdopted[analysis.id] = last.item
        try await adopt(analysis.storedResults(of: assets), of: analysis)
      }
    }
  }

  private func adopt(_ results: [StoredResult], of analysis: any Analysis) async throws {
    guard !results.isEmpty else { return }
    let unshown = try await stores.catalog.read { tables in
      try results.compactMap { result in
        try result.facts.flatMap {
          try tables.shows($0, of: result.asset.item) ? nil : (asset: result.asset, facts: $0)
        }
      }
    }
    let current = results.filter(\.isCurrent).map(\.asset)
    guard !unshown.isEmpty || !current.isEmpty else { return }
    try await stores.mirror.show(unshown) { tables in
      for asset in current {
        try tables.analyses.recordRun(of: analysis.id, version: analysis.version(for: asset.kind), on: asset.item)
      }
    }
  }
}
