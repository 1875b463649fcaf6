import Analyses
import Catalog
import Metadata
import Model
import Platform

/// Works through the backlog of one round. Photos come first, since they find more people in less time, and then
/// videos.
///
/// Now and then a few videos get a short turn between the photos, because their pace is needed to estimate the time
/// left.
struct AnalysisStage: Sendable {
  /// How long the reading runs alone, so that the newest photos are known before the first one is chosen.
  private static let headStart = Duration.seconds(1)
  private static let pause = Duration.milliseconds(10)
  private static let shortestTurn = Duration.seconds(3)

  private let catalog: Catalog
  private let analyzer: ItemAnalyzer
  private let analyses: [any Analysis]
  /// The slow analyses that share the decodes, as long as their models can run.
  private var passengers: [any Analysis]
  private let settlers: [any Settler]
  private let backlog: Backlog
  private let tally: ScanTally
  /// Returns true when the remaining work should be left to the next scan.
  private let mustYield: @Sendable () -> Bool
  private var readyAnalyses: Set<AnalysisID> = []
  private var schedule: SettlingSchedule
  /// While this is set, no further photo is started.
  private var isPausing = false
  private var isSettled = true
  private var start = SuspendingClock.now

  private(set) var decoded: [ItemID] = []
  /// Whether some file had gone or changed since it was read.
  private(set) var needsListing = false

  init(
    catalog: Catalog, analyzer: ItemAnalyzer, analyses: [any Analysis], passengers: [any Analysis],
    settlers: [any Settler], backlog: Backlog, tally: ScanTally, schedule: SettlingSchedule,
    mustYield: @escaping @Sendable () -> Bool
  ) {
    self.catalog = catalog
    self.analyzer = analyzer
    self.analyses = analyses
    self.passengers = passengers
    self.settlers = settlers
    self.backlog = backlog
    self.tally = tally
    self.schedule = schedule
    self.mustYield = mustYield
  }

  mutating func run() async throws {
    start = .now
    guard try await awaitPhotos() else {
      try await analyzeVideos()
      return
    }
    // Preparing the first photo loads the models during the reading's head start.
    if let first = await backlog.newest(.photo) { _ = try await prepare(first) }
    while await !backlog.isComplete, .now - start < Self.headStart { try await Task.sleep(for: Self.pause) }

    // The photos' turns double in length, and once they are long the videos get an eighth of the time.
    var turn = Self.shortestTurn
    var turnEnd = SuspendingClock.now + turn
    while try await awaitPhotos() {
      if .now >= turnEnd {
        try await analyzeVideos(within: tally.work(of: .video, in: max(turn / 7, Self.shortestTurn)))
        turn *= 2
        turnEnd = .now + turn
      }
      try await analyzePhotos(until: turnEnd)
    }
    try await analyzeVideos()
  }

  /// Waits until a photo is in the backlog. Returns false once none is left and none can come.
  private func awaitPhotos() async throws -> Bool {
    while !mustYield() {
      let isComplete = await backlog.isComplete
      if await backlog.newest(.photo) != nil { return true }
      if isComplete { return false }
      try await Task.sleep(for: Self.pause)
    }
    return false
  }

  private mutating func analyzePhotos(until end: SuspendingClock.Instant) async throws {
    try await analyze(.photo) { [backlog] in
      // Ending a turn leaves cores idle for a short time, so it is only done if a video is waiting.
      if .now >= end, await backlog.newest(.video) != nil { return nil }
      return await backlog.take(.photo)
    }
    if isPausing { try await settle() }
  }

  private mutating func analyzeVideos(within work: Double = .infinity) async throws {
    guard await backlog.newest(.video, within: work) != nil else { return }
    // A video may take long, and the people of the photos should not wait for it.
    try await settle()
    var allowance = work
    try await analyze(.video) { [backlog] in
      let video = await backlog.take(.video, within: allowance)
      allowance -= video?.work ?? 0
      return video
    }
  }

  private mutating func analyze(_ kind: Item.Kind, from take: () async -> WaitingItem?) async throws {
    try await forEachConcurrently(width: analyzer.width(for: kind)) { () -> (WaitingItem, DueItem?)? in
      guard !isPausing, !mustYield(), let waiting = await take() else { return nil }
      return (waiting, try await prepare(waiting))
    } transform: { [analyzer, tally] waiting, due in
      defer { tally.note(waiting, fraction: 1) }
      guard let due else { return ItemAnalyzer.Outcome() }
      return try await analyzer.analyze(due) { tally.note(waiting, fraction: min($0, 0.999)) }
    } receive: {
      note($0)
      try await settleIfDue(among: kind)
    } everySecond: {
      // A slow item must not hold back the people of those before it.
      try await settleIfDue(among: kind)
    }
  }

  /// Looks up what is due for an item, and loads the models for it. They are loaded only now, so that a rescan with
  /// nothing to analyze loads none.
  /// - Returns: Nil for an item that is no longer due.
  private mutating func prepare(_ waiting: WaitingItem) async throws -> DueItem? {
    let ids = (analyses + passengers).map(\.id)
    guard var item = try await catalog.read({ try $0.analyses.due(waiting.id, for: ids) }) else { return nil }
    let due = analyses.filter { item.analyses.contains($0.id) }
    guard let phase = due.first?.phase else { return nil }
    for analysis in due { try await makeReady(analysis) }
    // An analysis that runs without a passenger that it draws on would have the item decoded again for that.
    let drawnOn = analyzer.analyses(for: item).filter { $0.kinds.contains(waiting.kind) }.flatMap(\.drawsOn)
    for passenger in passengers where item.analyses.remove(passenger.id) != nil || drawnOn.contains(passenger.id) {
      do {
        try await makeReady(passenger)
        item.analyses.insert(passenger.id)
      } catch is Obstacle {
        // The second pass tries again, and tells the user.
        passengers.removeAll { $0.id == passenger.id }
      }
    }
    tally.show(phase, counting: waiting.kind)
    return item
  }

  private mutating func makeReady(_ analysis: any Analysis) async throws {
    guard readyAnalyses.insert(analysis.id).inserted else { return }
    try await analysis.models?.ensure { [tally] in tally.interrupt(with: $0) }
  }

  private mutating func note(_ outcome: ItemAnalyzer.Outcome) {
    needsListing = needsListing || outcome.needsListing
    guard let item = outcome.decoded else { return }
    decoded.append(item)
    isSettled = false
  }

  private mutating func settleIfDue(among kind: Item.Kind) async throws {
    guard !isSettled, elapsed >= schedule.next else { return }
    // Videos never pause, since one of them may keep the others waiting for an hour.
    if kind == .photo && schedule.pausesWork { isPausing = true } else { try await settle() }
  }

  private var elapsed: Double { (.now - start) / .seconds(1) }

  private mutating func settle() async throws {
    let settlingStart = elapsed
    if isPausing { try await settlers.settleWhileIdle { _ in } } else { try await settlers.settle { _ in } }
    schedule.noteSettling(from: settlingStart, to: elapsed)
    isPausing = false
    isSettled = true
  }
}
