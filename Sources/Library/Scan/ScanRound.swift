import Basics
import Model
import Platform

/// One pass over what is waiting: the photos, a batch at a time as their files are read, and then the videos.
///
/// The catalog is the queue between the stages, and each stage has only a few files in work for each thread.
struct ScanRound {
  /// Few enough files that they are still in the page cache when they are decoded.
  private static let batchSize = 200
  private static let adoptionBatchSize = 2000

  private let catalog: Catalog
  private let reader: FileReader
  private let analyzer: ItemAnalyzer
  private let analyses: [any Analysis]
  private let report: ProgressReport
  private var readyAnalyses: Set<AnalysisID> = []
  private var lastAdopted: [AnalysisID: ItemID] = [:]
  private var lastPhoto: ItemID?
  private var phase = ScanProgress.Phase.reading
  private var nextSettling = ContinuousClock.now
  private var meter = ProgressMeter()
  private var done = 0
  private var total = 0

  private(set) var decodedCount = 0
  /// Whether some file had gone or changed since it was listed.
  private(set) var needsListing = false
  /// Work may lead to more: a photo that fails leaves its RAW file or its video to stand alone.
  var foundWork: Bool { total > 0 || decodedCount > 0 }

  init(
    catalog: Catalog, reader: FileReader, analyzer: ItemAnalyzer, analyses: [any Analysis],
    report: @escaping ProgressReport
  ) {
    self.catalog = catalog
    self.reader = reader
    self.analyzer = analyzer
    self.analyses = analyses
    self.report = report
  }

  mutating func run() async throws {
    try await adoptStoredResults()
    total = try await waitingCount()
    try await readKnownFiles()
    try await analyzePhotos()
    var files = try await catalog.read { try $0.files.unread(after: nil, limit: Self.batchSize) }
    while let last = files.last {
      advance(by: 0)
      if try await reader.read(files) { needsListing = true }
      let target = done + files.count
      try await adoptStoredResults()
      try await analyzePhotos()
      // Copies, moved files and failures needed no analysis.
      advance(by: max(0, target - done))
      files = try await catalog.read { try $0.files.unread(after: last.id, limit: Self.batchSize) }
    }
    try await analyzeVideos()
  }

  /// Before any decode, so that the dates and words of a whole library do not wait for a new version of an analysis.
  private mutating func readKnownFiles() async throws {
    var last: FileID?
    while true {
      let files = try await catalog.read { [last] in
        try $0.files.unread(after: last, limit: Self.batchSize, onlyKnown: true)
      }
      guard !files.isEmpty else { break }
      last = files.last?.id
      advance(by: 0)
      if try await reader.read(files) { needsListing = true }
      advance(by: files.count)
    }
    guard last != nil else { return }
    try await adoptStoredResults()
    total = try await done + waitingCount()
  }

  private func waitingCount() async throws -> Int {
    try await catalog.read { [ids = analyses.map(\.id)] in
      try $0.files.unreadCount() + $0.analyses.dueCount(of: .photo, for: ids)
    }
  }

  private mutating func adoptStoredResults() async throws {
    for analysis in analyses {
      while true {
        try Task.checkCancellation()
        let assets = try await catalog.read { [last = lastAdopted[analysis.id]] in
          try $0.analyses.neverRun(analysis.id, after: last, limit: Self.adoptionBatchSize)
        }
        guard let last = assets.last else { break }
        lastAdopted[analysis.id] = last.item
        let adopted = try await analysis.adopt(assets)
        try await catalog.write { tables in
          for asset in adopted {
            try tables.analyses.recordRun(of: analysis, on: asset.item)
          }
        }
      }
    }
  }

  private mutating func analyzePhotos() async throws {
    while true {
      let photos = try await catalog.read { [ids = analyses.map(\.id), lastPhoto] in
        try $0.analyses.due(.photo, for: ids, after: lastPhoto, limit: Self.batchSize)
      }
      guard let last = photos.last else { return }
      lastPhoto = last.asset.item
      try await prepare(for: photos)
      advance(by: 0)
      try await forEachConcurrently(photos, width: analyzer.width(for: .photo)) { [analyzer] in
        try await analyzer.analyze($0)
      } receive: {
        advance(by: 1)
        try await note($0)
      }
    }
  }

  /// After the photos, which bring more people in less time.
  private mutating func analyzeVideos() async throws {
    let videos = try await catalog.read { [ids = analyses.map(\.id)] in
      try $0.analyses.due(.video, for: ids, after: nil)
    }
    guard !videos.isEmpty else { return }
    try await prepare(for: videos)
    try await settle()
    let tally = VideoTally(phase, lengths: videos.map(\.duration), report: report)
    try await forEachConcurrently(Array(videos.indices), width: analyzer.width(for: .video)) { [analyzer] index in
      defer { tally.note(index, fraction: 1) }
      return try await analyzer.analyze(videos[index]) { tally.note(index, fraction: min($0, 0.999)) }
    } receive: {
      try await note($0)
    }
  }

  /// Models are asked for only once there is something to analyze, so that a rescan loads none.
  private mutating func prepare(for items: [DueItem]) async throws {
    let due = analyses.filter { analysis in items.contains { $0.analyses.contains(analysis.id) } }
    for analysis in due where readyAnalyses.insert(analysis.id).inserted {
      try await analysis.models?.ensure(report: report)
    }
    phase = due.first?.phase ?? phase
  }

  private mutating func note(_ outcome: ItemAnalyzer.Outcome) async throws {
    needsListing = needsListing || outcome.needsListing
    guard outcome.wasDecoded else { return }
    decodedCount += 1
    if .now >= nextSettling { try await settle() }
  }

  /// People appear while the scan runs, for at most a twentieth of its time.
  private mutating func settle() async throws {
    let start = ContinuousClock.now
    for analysis in analyses { try await analysis.settle { _ in } }
    nextSettling = .now + max(.seconds(1.5), (.now - start) * 20)
  }

  private mutating func advance(by count: Int) {
    done += count
    report(meter.progress(phase, done: done, total: total))
  }
}
