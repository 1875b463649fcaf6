import Analyses
import Catalog
import Media
import Metadata
import Model
import Platform

/// Decodes one item once, has every analysis that is due look at it, and stores what they found.
struct ItemAnalyzer: Sendable {
  struct Outcome: Sendable {
    /// The item, or nil if none of its files could be decoded.
    var decoded: ItemID?
    /// Whether some file had gone or changed since it was read.
    var needsListing = false
  }

  private typealias Verdict = (analysis: any Analysis, result: Result<Findings, MediaError>)

  private let analyses: [any Analysis]
  private let slowAnalyses: Set<AnalysisID>
  private let stores: Stores
  private let jobs: Int
  private let photoWorkers: WorkerPool
  private let videoWorkers: WorkerPool
  /// The threads that read the next photos ahead, so that no worker waits for a disk.
  private let fetchers: WorkerPool

  /// - Parameters:
  ///   - analyses: Those that this scan may run.
  ///   - slowAnalyses: All that run in a second pass, also those that this scan leaves out.
  ///   - stores: Where the results are shown.
  ///   - jobs: How many cores to use.
  ///   - isBackground: Whether its threads run at low priority.
  init(analyses: [any Analysis], slowAnalyses: Set<AnalysisID>, stores: Stores, jobs: Int, isBackground: Bool) {
    self.analyses = analyses
    self.slowAnalyses = slowAnalyses
    self.stores = stores
    self.jobs = jobs
    photoWorkers = WorkerPool(name: "photos", threads: jobs, isBackground: isBackground)
    fetchers = WorkerPool(name: "fetch", threads: jobs * 2 + 2, isBackground: isBackground)
    // Each video is decoded on several threads of its own.
    videoWorkers = WorkerPool(name: "videos", threads: (jobs + 1) / 2, isBackground: isBackground)
  }

  /// Returns how many items of this kind to analyze at once. Photos are read and stored while others are decoded.
  func width(for kind: Item.Kind) -> Int { (kind == .photo ? fetchers : videoWorkers).threadCount }

  /// Returns the analyses that are due for an item, and those that draw on them.
  func analyses(for item: DueItem) -> [any Analysis] {
    analyses.filter { item.analyses.contains($0.id) || !item.analyses.isDisjoint(with: $0.drawsOn) }
  }

  /// Analyzes an item. If one of its files fails, the failure is recorded and the next copy is tried.
  func analyze(_ item: DueItem, progress: @escaping @Sendable (Double) -> Void = { _ in }) async throws -> Outcome {
    var outcome = Outcome()
    for file in item.files {
      let verdicts: [Verdict]
      do {
        verdicts = try await decode(file, for: analyses(for: item), progress: progress)
      } catch {
        guard let trouble = FileTrouble(error, with: file.path) else { throw error }
        try await stores.catalog.write { try $0.files.record(trouble, with: file.id) }
        outcome.needsListing = outcome.needsListing || trouble.needsListing
        continue
      }
      try await store(verdicts, of: item.asset)
      outcome.decoded = item.asset.item
      break
    }
    return outcome
  }

  private func decode(_ file: KnownFile, for due: [any Analysis], progress: @escaping @Sendable (Double) -> Void)
    async throws -> [Verdict]
  {
    guard file.asset.kind == .photo else {
      return try await videoWorkers.runCancellable { cancellation in
        try file.whileHoldingAsset(cancellation: cancellation) { _ in
          try decodeVideo(file, for: due, cancellation: cancellation, progress: progress)
        }
      }
    }
    let (fetched, version) = try await fetchers.runCancellable { cancellation in
      try file.whileHoldingAsset(cancellation: cancellation) { version in
        (try Photo(reading: file.path, cancellation: cancellation), version)
      }
    }
    return try await photoWorkers.runCancellable { cancellation in
      var photo = fetched
      photo.cancellation = cancellation
      photo.turnedTo = file.turnedTo
      return try FileTrouble.whileUnchanged(file.path, since: version) {
        try decodePhoto(photo, as: file.asset, for: due)
      }
    }
  }

  private func decodePhoto(_ photo: Photo, as asset: Asset, for due: [any Analysis]) throws -> [Verdict] {
    let decoded = try DecodedPhoto(photo)
    return try due.compactMap { $0 as? any PhotoAnalysis }.map { analysis in
      try Self.verdict(of: analysis) { try analysis.analyze(decoded, as: asset, cancellation: photo.cancellation) }
    }
  }

  private func decodeVideo(
    _ file: KnownFile, for due: [any Analysis], cancellation: Cancellation, progress: (Double) -> Void
  ) throws -> [Verdict] {
    let feed = VideoFeed(path: file.path)
    let watching = due.compactMap { $0 as? any VideoAnalysis }
    let conclusions = watching.map { $0.analyze(feed, as: file.asset) }
    try feed.run(threads: jobs, cancellation: cancellation, progress: progress)
    return try zip(watching, conclusions).map { try Self.verdict(of: $0, $1) }
  }

  private static func verdict(of analysis: any Analysis, _ conclude: () throws -> Findings) throws -> Verdict {
    do {
      return (analysis, .success(try conclude()))
    } catch let error as MediaError {
      return (analysis, .failure(error))
    }
  }

  /// An analysis that ran without a slow one that it draws on has poorer results than it could have. The slow one is
  /// made due, so that the second pass runs the two together.
  private func scheduleMissedAnalyses(after verdicts: [Verdict], of asset: Asset) async throws {
    var missed: Set<AnalysisID> = []
    for case (let analysis, .success) in verdicts { missed.formUnion(slowAnalyses.intersection(analysis.drawsOn)) }
    missed.subtract(verdicts.map(\.analysis.id))
    guard !missed.isEmpty else { return }
    try await stores.catalog.write { [missed] tables in
      for analysis in missed { try tables.analyses.makeDue(asset.item, for: analysis) }
    }
  }

  /// Stores the findings, and then the analyses' state. If the process is killed in between, the next scan adopts the
  /// results or computes them again.
  private func store(_ verdicts: [Verdict], of asset: Asset) async throws {
    try await scheduleMissedAnalyses(after: verdicts, of: asset)
    var results: [(asset: Asset, facts: ItemFacts)] = []
    for case (_, .success(let findings)) in verdicts {
      if let facts = try await findings.store() { results.append((asset, facts)) }
    }
    try await stores.mirror.show(results) { tables in
      for (analysis, result) in verdicts {
        let version = analysis.version(for: asset.kind)
        switch result {
        case .success: try tables.analyses.recordRun(of: analysis.id, version: version, on: asset.item)
        case .failure(let error) where error.mayPass:
          try tables.analyses.recordPassingFailure(error.cause, of: analysis.id, on: asset.item)
        case .failure(let error):
          try tables.analyses.recordRun(of: analysis.id, version: version, on: asset.item, failure: error.cause)
        }
      }
    }
  }
}
