import Analyses
import Basics
import Catalog
import Decisions
import Metadata
import Model
import Platform

/// One pass over the library's folders. Each step commits its work, so the next scan goes on where this one stopped.
package struct Scan: Sendable {
  /// A file that is still being written after this many rounds is left to the next scan.
  private static let mostRounds = 4
  /// Reading is mostly waiting, so a network share needs several readers however few the cores are.
  private static let fewestReaders = 8

  package let stores: Stores
  let registry: AnalysisRegistry
  let settlers: [any Settler]
  package let options: ScanOptions
  let secondPass: SecondPass
  let report: ProgressReport
  /// If this is false, the scan reads the files and adopts stored results, but decodes nothing.
  package var decodes = true

  package init(
    stores: Stores, registry: AnalysisRegistry, settlers: [any Settler], options: ScanOptions,
    secondPass: SecondPass,
    report: @escaping ProgressReport, decodes: Bool = true
  ) {
    self.stores = stores
    self.registry = registry
    self.settlers = settlers
    self.options = options
    self.secondPass = secondPass
    self.report = report
    self.decodes = decodes
  }

  private var jobs: Int { options.jobs }
  private var catalog: Catalog { stores.catalog }
  private var directory: DataDirectory { stores.directory }

  /// Runs the scan, and stops if any process starts a wipe. Without the user's agreement it only lists and reads the
  /// files.
  /// - Parameter usingModels: With false, the analyses that need models are left out.
  /// - Returns: The number of items that were decoded.
  package func run(usingModels: Bool) async throws -> Int {
    try await directory.prepare()
    let wipes = try await stores.decisions.read { try $0.wipeCount() }
    return try await withThrowingTaskGroup(of: Int.self) { group in
      group.addTask {
        let lock = try await directory.lockScanning { report(ScanProgress(.waiting)) }
        defer { lock.release() }
        let (hasAgreed, wipesNow) = try await stores.decisions.read { (try $0.hasAgreed(), try $0.wipeCount()) }
        guard wipesNow == wipes else { throw StoppedByWipe() }
        let active = hasAgreed ? try await registry.analyses.thoseOn() : []
        let analyses = active.filter { usingModels || $0.models == nil }
        return try await run(analyses, holding: lock)
      }
      group.addTask {
        repeat {
          try await Task.sleep(for: .milliseconds(150))
        } while try await stores.decisions.read({ try $0.wipeCount() }) == wipes
        throw StoppedByWipe()
      }
      defer { group.cancelAll() }
      return try await group.next() ?? 0
    }
  }

  private func run(_ analyses: [any Analysis], holding lock: ScanLock) async throws -> Int {
    let quarantine = Quarantine(catalog: catalog, command: options.decodeCommand, timeLimit: options.decodeTimeLimit)
    try await quarantine.takeOverLeftovers(from: directory.journal)
    WorkJournal.open(directory.journal)
    defer { WorkJournal.close() }
    try await catalog.write { tables in
      try tables.files.adopt(readerVersion: FileMetadata.readerVersion)
      try tables.places.adopt(atlas: Atlas.edition)
      try tables.files.retryPassingFailures()
      try tables.analyses.retryPassingFailures()
    }
    var decoded: Set<ItemID> = []
    // A store that is found damaged on the way is discarded, and its work is then done again.
    for _ in 0..<Self.mostRounds {
      let identity = try await catalog.file.claimIdentity()
      try await stores.mirror.catchUp()
      if !analyses.isEmpty { try await registry.update() }
      decoded.formUnion(try await runRounds(of: analyses, inSecondPass: false, quarantine: quarantine))
      try await OrphanCleanup(analyses: registry.analyses, catalog: catalog, now: options.now()).run(holding: lock)
      try await DiscardFollower(stores: stores).run()
      try await settlers.following(analyses).settleWhileIdle(report: report)
      for settler in settlers.following(analyses) where decodes { try await settler.conclude() }
      try await catalog.write { try $0.intakes.close() }
      decoded.formUnion(try await runSecondPass(of: analyses, quarantine: quarantine))
      let hasCatalog = try await catalog.file.identity() == identity
      if hasCatalog, try await analyses.isEmpty ? true : registry.isCurrent() { return decoded.count }
    }
    throw Problem("the stores in \(directory.root) are damaged again as soon as they are rebuilt; check that disk")
  }

  private func runSecondPass(of analyses: [any Analysis], quarantine: Quarantine) async throws -> [ItemID] {
    let due = try await catalog.read { tables in
      try analyses.filter {
        try $0.slowWork != nil && !tables.analyses.waiting(for: [$0.id], after: nil, limit: 1).isEmpty
      }
    }
    guard !due.isEmpty, decodes else { return [] }
    for analysis in analyses where analysis.slowWork == nil { await analysis.models?.unload() }
    await secondPass.willBegin()
    // An analysis whose models cannot run must not keep the others from their work.
    var obstacles: [AnalysisID: Obstacle] = [:]
    for analysis in due {
      do {
        try await analysis.models?.ensure(report: report)
      } catch let obstacle as Obstacle {
        obstacles[analysis.id] = obstacle
      }
    }
    let able = analyses.filter { obstacles[$0.id] == nil }
    let decoded = try await runRounds(of: able, inSecondPass: true, quarantine: quarantine)
    if let obstacle = obstacles.min(on: \.key)?.value { throw obstacle }
    return decoded
  }

  /// Brings the list of files up to date, and opens none of them.
  package func listFolders() async throws {
    try await directory.prepare()
    let lock = try await directory.lockScanning { report(ScanProgress(.waiting)) }
    defer { lock.release() }
    try await takeInventory(readers: makeReaders())
  }

  private func makeReaders() -> WorkerPool {
    WorkerPool(name: "read", threads: max(jobs, Self.fewestReaders), isBackground: options.runsInBackground)
  }

  /// Returns the items that were decoded.
  private func runRounds(of analyses: [any Analysis], inSecondPass isSecond: Bool, quarantine: Quarantine) async throws
    -> [ItemID]
  {
    let readers = makeReaders()
    let ofPass = analyses.filter { ($0.slowWork != nil) == isSecond }
    let mustYield: @Sendable () -> Bool = { !decodes || (isSecond && secondPass.mustYield()) }
    let clock = MachineClock(now: Int(options.now().timeIntervalSince1970), zone: options.timeZone)
    let locator = Locator(catalog: catalog, home: clock.zone)
    // An earlier scan may have been stopped, or have had another atlas.
    try await locator.run()
    let reader = FileReader(stores: stores, readers: readers, clock: clock, locator: locator)
    let analyzer = ItemAnalyzer(
      analyses: analyses, slowAnalyses: Set(registry.analyses.filter { $0.slowWork != nil }.map(\.id)), stores: stores,
      jobs: jobs, isBackground: options.runsInBackground)
    var decoded: [ItemID] = []
    var needsListing = !isSecond
    for _ in 0..<Self.mostRounds {
      if needsListing { try await takeInventory(readers: readers) }
      reader.shelf.clear()
      let round = try await ScanRound(
        stores: stores, reader: reader, analyzer: analyzer, analyses: ofPass,
        passengers: isSecond ? [] : analyses.filter { $0.slowWork != nil }, settlers: settlers.following(ofPass),
        jobs: jobs, settling: options.settling, mustYield: mustYield, report: report
      ).run()
      decoded += round.decoded
      guard !mustYield() else { break }
      needsListing = round.needsListing
      // Suspects are checked last, so that no other file waits for a check.
      let hadSuspects = try await quarantine.checkSuspects(report: report)
      guard round.foundWork || needsListing || hadSuspects else { break }
    }
    return decoded
  }

  private func takeInventory(readers: WorkerPool) async throws {
    report(ScanProgress(.listing))
    let roots = try await stores.decisions.read { try $0.folders() }
    let inventory = Inventory(catalog: catalog, dataDirectory: directory, readers: readers)
    try await inventory.take(of: roots) { report(ScanProgress(.listing, done: $0)) }
  }
}
