import Basics
import Database
import Foundation
import MediaAnalysis
import Model
import Platform

/// The one door from the browser and the commands to the engine and the stores.
///
/// It only passes work on. Everything that blocks runs on threads of its own, and the locks that order the work hold
/// between processes too, so calls may overlap freely.
package actor PhotoLibrary: LibraryReader {
  package struct Options: Sendable {
    package var dataDirectory: BytePath?
    package var models: BytePath?
    package var jobs: Int?
    package var runsInBackground = false
    package var timeZone = TimeZone.current
    /// A command that calls `Quarantine.decode` with one more argument.
    package var decodeCommand: [BytePath]?
    package let environment: Environment

    package init(environment: Environment) { self.environment = environment }
  }

  let stores: Stores
  let pictures: PictureSupply
  private let mayDownload: Bool

  /// Touches no file. Only calls that store something create the data directory.
  package init(options: Options) {
    let environment = options.environment
    var configuration = AnalyzerConfiguration(environment: environment)
    configuration.models = FileSystem.resolve(options.models ?? configuration.models)
    configuration.jobs = options.jobs ?? configuration.jobs
    configuration.runsInBackground = options.runsInBackground
    mayDownload = options.models == nil && environment["LIKENESS_MODELS"] == nil
    let root = options.dataDirectory ?? environment.path("LIKENESS_DATA_DIR") ?? environment.dataHome / "likeness"
    stores = Stores(
      directory: DataDirectory(root: FileSystem.resolve(root)), configuration: configuration,
      timeZone: options.timeZone, decodeCommand: options.decodeCommand)
    pictures = PictureSupply(stores: stores)
  }

  package nonisolated var dataDirectory: BytePath { stores.directory.root }
  package nonisolated var logFile: BytePath { stores.directory.log }
  /// A change to a file in these means that some process has changed the library.
  package nonisolated var storeDirectories: [BytePath] { [stores.directory.root, stores.directory.cache] }

  /// Completes whatever a killed process left half done. Call it before anything else.
  package func recover() async throws {
    let unfinished = try? await stores.names.read { try $0.value("SELECT unfinished FROM state", as: String.self) }
    if unfinished == "forget" { try await stores.editingNames { try await Forgetter(stores: stores).removeTraces() } }
    if let scope = unfinished.flatMap(Wiper.Scope.init) { try await Wiper(stores: stores).erase(scope) }
    try await Backups(stores: stores).checkStore()
    let mirror = DecisionMirror(stores: stores)
    let hasItems = try await stores.catalog.read { try $0.count("SELECT EXISTS (SELECT 1 FROM item)") != 0 }
    guard hasItems, try await mirror.isBehind else { return }
    try await stores.directory.whileEditing { try await mirror.catchUp() }
    try await regroup()
  }

  /// Creates the data directory, and throws if it cannot be written.
  package func prepare() async throws { try await stores.directory.prepare() }

  /// For a front end that ends before its last `regroup()`.
  package func backUp() async throws {
    if try await !stores.names.read({ try DecisionRecords($0).revision() }).isEmpty {
      try await stores.directory.whileEditing { try await Backups(stores: stores).update() }
    }
  }

  /// Leaves each store as a single file.
  package func close() async { await stores.close() }

  // MARK: Scanning

  package func hasAgreed() async throws -> Bool { try await stores.names.read { try DecisionRecords($0).hasAgreed() } }

  package func agree() async throws {
    try await prepare()
    try await stores.names.write { try $0.run("UPDATE state SET agreed = 1") }
  }

  /// The absolute paths of those that are new to the library. Throws if one of them is not a folder.
  package func checkFolders(_ paths: [BytePath]) async throws -> [BytePath] {
    let known = try await stores.names.read { try DecisionRecords($0).folders() }
    return try await WorkerPool.files.run {
      // A folder of the library may be offline.
      try paths.map(FileSystem.resolve).filter { !known.contains($0) }.map { path in
        guard try FileStatus(path).kind == .directory else { throw Problem("\(path) is not a folder") }
        _ = try FileSystem.hasEntries(path)
        return path
      }
    }
  }

  /// Adds all of them, or none.
  package func addFolders(_ paths: [BytePath]) async throws {
    let folders = try await checkFolders(paths)
    guard !folders.isEmpty else { return }
    try await prepare()
    try await stores.names.write { connection in
      for folder in folders { try connection.run("INSERT OR IGNORE INTO folder VALUES (\(folder))") }
    }
  }

  /// What only this folder held leaves the library. Decisions about it stay, in case it returns.
  package func removeFolder(_ path: BytePath, report: @escaping @Sendable (ScanProgress) -> Void = { _ in })
    async throws
  {
    let folder = try await WorkerPool.files.run { FileSystem.resolve(path) }
    guard try await stores.names.read({ try DecisionRecords($0).folders() }).contains(folder) else {
      throw Problem("\(folder) is not one of the library's folders")
    }
    try await prepare()
    let lock = try await stores.directory.lockScanning { report(ScanProgress(.waiting)) }
    defer { lock.release() }
    let others = try await stores.names.write { connection in
      try connection.run("DELETE FROM folder WHERE path = \(folder)")
      return try DecisionRecords(connection).folders()
    }
    let isKept: SQL = (others.map(SQL.within) + ["0"]).joined(by: "OR")
    try await stores.catalog.write {
      try $0.run("DELETE FROM directory WHERE \(sql: .within(folder)) AND NOT (\(sql: isKept))")
    }
    try await OrphanCleanup(stores: stores).run()
    try await Regrouper(stores: stores).run()
  }

  /// Has `watcher` report changes in the library's directories. Returns whether it will see them all.
  package func watchFolders(with watcher: DirectoryWatcher) async throws -> Bool {
    let directories: [(path: BytePath, isOffline: Bool)] = try await stores.catalog.read {
      try $0.rows("SELECT path, offline FROM directory") { ($0.next(), $0.next()) }
    }
    let roots = try await stores.names.read { try DecisionRecords($0).folders() }
    return try await WorkerPool.files.run { [own = stores.directory.root] in
      // Every directory is tried, also after one has failed.
      let missed = directories.count { $0.path != own && (!watcher.watch($0.path) || $0.isOffline) }
      return missed == 0 && !roots.contains(where: FileSystem.isRemote)
    }
  }

  /// Scans the folders, with analysis if the user has agreed to it. Cancel the task to stop.
  ///
  /// Throws an `Obstacle` where analysis cannot run.
  /// - Returns: The number of files that were decoded.
  @discardableResult
  package func scan(usingModels: Bool = true, report: @escaping @Sendable (ScanProgress) -> Void = { _ in })
    async throws
    -> Int
  {
    let analyzes = try await usingModels ? hasAgreed() : false
    return try await Scan.run(stores: stores, readiness: analyzes ? readiness : nil, report: report)
  }

  /// Frees the memory that a scan took.
  package func unloadModels() async { await stores.faces.unloadModels() }

  var readiness: FaceModels { FaceModels(stores: stores, mayDownload: mayDownload) }

  // MARK: Deciding

  /// The catalog shows the correction when this returns. Its effect on other faces follows with `regroup()`.
  /// - Returns: What was done, as a sentence.
  @discardableResult
  package func apply(_ correction: Correction) async throws -> String {
    try await Corrector(stores: stores).apply(correction)
  }

  /// The slow part of a correction: the backup of the names, and the effect on other faces.
  package func regroup() async throws {
    try await prepare()
    try await backUp()
    try await Regrouper(stores: stores).run()
  }

  /// Stops every scan, in any process, and withdraws the agreement.
  package func wipe(everything: Bool) async throws { try await Wiper(stores: stores).wipe(everything: everything) }

  /// For tests that guard the cost of an operation.
  package var databaseSteps: Int { stores.catalog.stepCount + stores.names.stepCount }

  package func checks() async -> [Check] { await Doctor(stores: stores, mayDownload: mayDownload).checks() }
}
