import Basics
import Database
import MediaAnalysis
import Model
import Platform

/// One pass over the library's folders. Each step commits its work, so the next scan goes on where this one stopped.
struct Scan {
  /// Few enough files that they are still in the page cache when they are decoded.
  private static let batchSize = 200

  private let stores: Stores
  /// Nil for a scan that looks for no faces.
  private let readiness: FaceModels?
  private var isReady = false
  private var analyzes: Bool { readiness != nil }
  private let report: @Sendable (ScanProgress) -> Void
  private let readers: WorkerPool
  private var meter = ProgressMeter()
  private var nextGrouping = ContinuousClock.now
  private var lastItem = 0
  private var (done, total) = (0, 0)
  private var lostFiles = false
  /// Files decoded so far.
  private var analyzed = 0

  /// Stops when any process starts a wipe.
  /// - Returns: The number of files that were decoded.
  static func run(stores: Stores, readiness: FaceModels?, report: @escaping @Sendable (ScanProgress) -> Void)
    async throws -> Int
  {
    try await stores.directory.prepare()
    let wipes = try await stores.names.read { try DecisionRecords($0).wipeCount() }
    return try await withThrowingTaskGroup(of: Int.self) { group in
      group.addTask {
        let lock = try await stores.directory.lockScanning { report(ScanProgress(.waiting)) }
        defer { lock.release() }
        let mayAnalyze = try await stores.names.read { try DecisionRecords($0).hasAgreed() }
        guard mayAnalyze || readiness == nil else { throw StoppedByWipe() }
        var scan = Scan(stores: stores, readiness: readiness, report: report)
        try await Quarantine(stores: stores).reviewLastScan()
        WorkJournal.open(stores.directory.journal)
        defer { WorkJournal.close() }
        return try await scan.run(watchingVideos: mayAnalyze)
      }
      group.addTask {
        repeat {
          try await Task.sleep(for: .milliseconds(150))
        } while try await stores.names.read({ try DecisionRecords($0).wipeCount() }) == wipes
        throw StoppedByWipe()
      }
      defer { group.cancelAll() }
      return try await group.next() ?? 0
    }
  }

  private init(stores: Stores, readiness: FaceModels?, report: @escaping @Sendable (ScanProgress) -> Void) {
    (self.stores, self.readiness, self.report) = (stores, readiness, report)
    readers = WorkerPool(
      name: "scan", threads: stores.configuration.jobs, isBackground: stores.configuration.runsInBackground)
  }

  private mutating func run(watchingVideos: Bool) async throws -> Int {
    let regrouper = Regrouper(stores: stores)
    try await regrouper.dropFacesOfLostAnalysis()
    try await stores.directory.whileEditing { try await DecisionMirror(stores: stores).catchUp() }
    try await takeInventory()
    // A store found damaged on the way is discarded, and its work is then done again.
    repeat {
      try await readAndAnalyze()
      // A photo that failed leaves its RAW or its video to stand alone.
      if total > 0 { try await readAndAnalyze() }
      if watchingVideos { try await watchVideos() }
      if lostFiles { try await takeInventory() }
      try await OrphanCleanup(stores: stores).run()
      if analyzes {
        report(ScanProgress(.grouping))
        try await TagImport(stores: stores).run()
        try await regrouper.run()
      }
    } while try await regrouper.dropFacesOfLostAnalysis()
    return analyzed
  }

  private func takeInventory() async throws {
    report(ScanProgress(.listing))
    let roots = try await stores.names.read { try DecisionRecords($0).folders() }
    try await Inventory(stores: stores, readers: readers).take(of: roots) { report(ScanProgress(.listing, done: $0)) }
  }

  private mutating func readAndAnalyze() async throws {
    let reader = FileReader(stores: stores, readers: readers)
    let (waiting, unanalyzed) = try await stores.catalog.read {
      (
        try $0.count("SELECT count(*) FROM \(sql: FileReader.isPending)"),
        try $0.count("SELECT count(*) FROM item WHERE NOT analyzed AND kind = 'photo' AND \(sql: ItemIndex.isOnline)")
      )
    }
    (done, total, lastItem) = (0, waiting + (analyzes ? unanalyzed : 0), 0)
    try await analyzePhotos()
    var lastFile = 0
    while case let files = try await reader.pending(after: lastFile, limit: Self.batchSize), let last = files.last {
      advance(by: 0)
      lastFile = last.id
      if try await reader.read(files) { lostFiles = true }
      let target = done + files.count
      try await analyzePhotos()
      // Copies, moved files and failures needed no analysis.
      advance(by: max(0, target - done))
    }
  }

  private mutating func advance(by count: Int) {
    done += count
    report(meter.progress(analyzes ? .findingFaces : .reading, done: done, total: total))
  }

  private mutating func analyzePhotos() async throws {
    while analyzes {
      let entries = try await stores.catalog.read { [lastItem] in
        try ItemIndex($0).entries(
          where: "NOT analyzed AND kind = 'photo' AND item.id > \(lastItem) AND NOT offline AND NOT pending",
          limit: Self.batchSize)
      }
      guard let last = entries.last else { return }
      lastItem = last.asset.item
      try await ensureReady()
      advance(by: 0)
      let assets = Dictionary(uniqueKeysWithValues: entries.map { ($0.asset.id, $0.asset) })
      let files = entries.map { $0.asset.file(at: $0.item.path) }
      var found: [(asset: Asset, faces: [FaceGroupAnalyzer.Face])] = []
      try await stores.faces.insertOrUpdatePhotos(files, previewSide: ThumbnailStore.side) { outcome in
        guard let asset = assets[outcome.assetID.rawValue] else { return }
        switch outcome.faces {
        case .success(let faces): found.append((asset, faces))
        case .failure(let failure): try await record(failure, of: asset)
        }
        if let preview = outcome.preview { try await ThumbnailStore(stores: stores).store(preview, for: asset) }
        // Faces that were known already come by the thousand each second, and are recorded together.
        if outcome.wasAnalyzed {
          analyzed += 1
          try await record(exchange(&found, with: []))
        }
        advance(by: 1)
      }
      try await record(found)
    }
  }

  /// After the photos, which bring more people in less time.
  private mutating func watchVideos() async throws {
    let needed: SQL = analyzes ? "1" : "highlights IS NULL"
    let videos = try await stores.catalog.read {
      try ItemIndex($0).entries(
        where: "NOT analyzed AND kind = 'video' AND \(sql: needed) AND NOT offline AND NOT pending")
    }
    guard !videos.isEmpty else { return }
    try await ensureReady()
    if analyzes { try await Regrouper(stores: stores).run() }
    let tally = VideoTally(lengths: videos.map(\.item.duration), report: report)
    let (desk, findsFaces) = (VideoResults(stores: stores), analyzes)
    try await forEachConcurrently(Array(videos.indices), width: (stores.configuration.jobs + 1) / 2) { index in
      defer { tally.note(index, fraction: 1) }
      do {
        let wasDecoded = try await desk.analyze(
          videos[index].asset, at: videos[index].item.path, findingFaces: findsFaces
        ) {
          tally.note(index, fraction: min($0, 0.999))
        }
        return (index, Result<Bool, AssetFailure>.success(wasDecoded))
      } catch let failure as AssetFailure {
        return (index, .failure(failure))
      }
    } receive: { index, result in
      switch result {
      case .success(let wasDecoded): analyzed += wasDecoded ? 1 : 0
      case .failure(let failure): try await record(failure, of: videos[index].asset)
      }
      if findsFaces { try await groupIfDue() }
    }
  }

  /// Only once there is something to analyze, so that a rescan loads no model.
  private mutating func ensureReady() async throws {
    if !isReady { try await readiness?.ensure(report: report) }
    isReady = true
  }

  private mutating func record(_ found: [(asset: Asset, faces: [FaceGroupAnalyzer.Face])]) async throws {
    guard !found.isEmpty else { return }
    try await stores.directory.whileEditing { [stores] in try await DecisionMirror(stores: stores).add(found) }
    try await groupIfDue()
  }

  private mutating func record(_ failure: AssetFailure, of asset: Asset) async throws {
    guard !failure.isUnreachable else { return lostFiles = true }
    try await stores.catalog.write {
      try $0.run("UPDATE file SET item = NULL, failure = \(failure.cause) WHERE item = \(asset.item)")
    }
  }

  /// People appear while the scan runs, for at most a twentieth of its time.
  private mutating func groupIfDue() async throws {
    let start = ContinuousClock.now
    guard start >= nextGrouping else { return }
    if try await Regrouper(stores: stores).dropFacesOfLostAnalysis() { lastItem = 0 }
    try await TagImport(stores: stores).run()
    try await Regrouper(stores: stores).run()
    nextGrouping = .now + max(.seconds(1.5), (.now - start) * 20)
  }
}

package struct StoppedByWipe: Error, CustomStringConvertible {
  package var description: String { "the scan was stopped, because the analysis is being wiped" }
}
