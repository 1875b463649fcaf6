import Basics
import Indexing
import Media
import Metadata
import Model
import Platform

extension PhotoLibrary {
  private var registry: AnalysisRegistry { AnalysisRegistry(analyses: analyses, catalog: catalog) }

  private func makeScan(secondPass: SecondPass = .uninterrupted, report: @escaping ProgressReport) -> Scan {
    let scanOptions = ScanOptions(
      jobs: jobs, runsInBackground: options.runsInBackground, timeZone: options.timeZone, now: options.now,
      decodeCommand: options.decodeCommand, decodeTimeLimit: options.decodeTimeLimit, settling: options.settling)
    return Scan(
      stores: stores, registry: registry, settlers: settlers, options: scanOptions, secondPass: secondPass,
      report: report)
  }

  /// Whether a scan may have a second pass.
  package func hasSlowAnalyses() async throws -> Bool { try await analyses.thoseOn().contains { $0.slowWork != nil } }

  package func hasAgreed() async throws -> Bool { try await decisions.read { try $0.hasAgreed() } }

  /// Returns a value that changes when the catalog is wiped or rebuilt, or nil before the first scan. After such a
  /// change, whatever was loaded from the catalog is out of date.
  package func catalogIdentity() async throws -> String? { try await catalog.file.identity() }

  /// Whether a store was lost, as when damage was found in it, so that a scan has to rebuild it.
  package func needsRebuilding() async throws -> Bool { try await hasAgreed() ? !registry.isCurrent() : false }

  package func agree() async throws {
    try await finishWipeIfBegun()
    guard try await !hasAgreed() else { return }
    try await mirror.change { try $0.agree() }
    try await backUp()
  }

  /// Returns the absolute paths of the folders that are new to the library. Throws if a path is not a folder.
  package func checkFolders(_ paths: [BytePath]) async throws -> [BytePath] {
    let known = try await decisions.read { try $0.folders() }
    return try await WorkerPool.files.run {
      // A folder of the library may be offline.
      try paths.map(FileSystem.resolve).filter { !known.contains($0) }.map { path in
        guard try FileStatus(path).kind == .directory else { throw Problem("\(path) is not a folder") }
        _ = try FileSystem.hasEntries(path)
        return path
      }
    }
  }

  /// Adds all of these folders to the library, or none.
  package func addFolders(_ paths: [BytePath]) async throws {
    let folders = try await checkFolders(paths)
    guard !folders.isEmpty else { return }
    try await finishWipeIfBegun()
    try await mirror.change { editor in
      for folder in folders { try editor.addFolder(folder) }
    }
    try await backUp()
  }

  /// Removes a folder. The items that only it held leave with their results, but the decisions about them stay.
  ///
  /// It may also be an offline folder inside one of the library's, whose disk is gone for good.
  package func removeFolder(_ path: BytePath, report: @escaping @Sendable (ScanProgress) -> Void = { _ in })
    async throws
  {
    let folder = try await WorkerPool.files.run { FileSystem.resolve(path) }
    let isOwn = try await decisions.read { try $0.folders() }.contains(folder)
    let isOffline = try await catalog.read { try $0.directories.record(at: folder)?.isOffline == true }
    guard isOwn || isOffline else { throw Problem("\(folder) is not one of the library's folders, nor offline") }
    try await prepare()
    let lock = try await directory.lockScanning { report(ScanProgress(.waiting)) }
    defer { lock.release() }
    let others = try await mirror.change { editor in
      try editor.removeFolder(folder)
      return try editor.records.folders()
    }
    try await backUp()
    let kept = isOwn ? others : others.filter { $0.isWithin(folder) }
    try await catalog.write { try $0.directories.removeAll(within: folder, except: kept) }
    try await OrphanCleanup(analyses: analyses, catalog: catalog, now: options.now()).run(
      keepingResultsFor: 0, holding: lock)
    try await regroup()
  }

  /// Has `watcher` report changes in the library's directories. Returns whether it will see them all.
  /// - Parameter isRemote: Whether other machines can change a directory, which the kernel would not report.
  package func watchFolders(
    with watcher: DirectoryWatcher, isRemote: @escaping @Sendable (BytePath) -> Bool = FileSystem.isRemote
  ) async throws -> Bool {
    let (directories, hasOffline) = try await catalog.read { (try $0.directories.all(), try $0.files.hasOffline()) }
    return try await WorkerPool.files.run { [own = directory.root] in
      // Every directory is tried, also after one has failed.
      let missed = directories.count { $0.path != own && (!watcher.watch($0.path) || $0.isOffline) }
      return missed == 0 && !hasOffline && !directories.contains { isRemote($0.path) }
    }
  }

  /// Scans the folders, with analysis if the user has agreed to it. Cancel the task to stop.
  ///
  /// Throws an `Obstacle` where an analysis lacks its models. Without `usingModels`, such analyses are left out.
  /// - Returns: The number of items that were decoded.
  @discardableResult
  package func scan(
    usingModels: Bool = true, secondPass: SecondPass = .uninterrupted,
    report: @escaping @Sendable (ScanProgress) -> Void = { _ in }
  )
    async throws -> Int
  {
    try await finishWipeIfBegun()
    let decodedCount = try await makeScan(secondPass: secondPass, report: report).run(usingModels: usingModels)
    // It may have taken names from tags.
    try await backUp()
    return decodedCount
  }

  /// Returns what scans have brought from other programs since the last call, or nil if there is no such news.
  package func takeArrivals() async throws -> ArrivalReport? {
    guard try await catalog.read({ try $0.arrivals.hasNews() }) else { return nil }
    let report = try await catalog.write { tables in
      let report = try tables.arrivals.report(onlyNews: true)
      try tables.arrivals.clearNews()
      return report
    }
    return report.arrivals.isEmpty ? nil : report
  }

  /// Brings the catalog in line with the files, and analyzes none.
  func readFiles(report: @escaping ProgressReport = { _ in }) async throws {
    var scan = makeScan(report: report)
    scan.decodes = false
    _ = try await scan.run(usingModels: true)
  }

  /// Reads the files again if only an earlier release has read them. That release could take different files for one,
  /// and paired files by name alone, so no export, sidecar or move to the trash may rely on what it found.
  package func rereadIfOutdated(report: @escaping @Sendable (ScanProgress) -> Void) async throws {
    while try await !catalog.read({ try $0.files.isCurrent(readerVersion: FileMetadata.readerVersion) }) {
      guard try await directory.isScanning() else {
        try await readFiles(report: report)
        return
      }
      // A scan reads the known files first, and may then go on for hours.
      report(ScanProgress(.waiting))
      try await Task.sleep(for: .milliseconds(200))
    }
  }

  /// Lists the library's folders, as a scan does first, and opens no file.
  package func listFolders(report: @escaping @Sendable (ScanProgress) -> Void) async throws {
    try await finishWipeIfBegun()
    try await makeScan(report: report).listFolders()
  }

  /// Frees the memory that a scan took.
  package func unloadModels() async {
    try? await WorkerPool.files.run { Photo.freeIdleDecoders() }
    for analysis in analyses { await analysis.models?.unload() }
  }

  /// Decodes one file whole, and throws if that fails. A scan has a child process call it for each suspect file.
  /// It blocks.
  package static func decode(_ path: BytePath, progress: (Double) -> Void) throws {
    try Quarantine.decode(path, progress: progress)
  }
}
