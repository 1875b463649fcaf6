import Basics
import Database
import Foundation
import Platform
import Synchronization

/// Finds the faces in photos, keeps them in a directory, and groups them into entities.
///
/// Any number of tasks and processes may use one directory at once.
public final class FaceGroupAnalyzer: Sendable {
  /// The directory that holds the faces and their groups between launches.
  public let workingDirectory: URL

  let directory: BytePath
  let configuration: AnalyzerConfiguration
  let store: Store
  let finder: FaceFinder
  let workers: WorkerPool
  /// Grouping has its own thread, so that a correction does not wait behind a scan.
  let groupingThread = WorkerPool(name: "grouping", threads: 1)
  let runningUpdates = Atomic(0)
  let loadedVectors = Atomic(0)
  let keptVectors = Mutex<Vectors?>(nil)

  /// Opens the analysis in an existing directory, or starts one there. No model is loaded yet.
  public convenience init(workingDirectory: URL) throws {
    try self.init(workingDirectory: workingDirectory, configuration: AnalyzerConfiguration())
  }

  /// Opens the analysis in an existing directory, with other models or fewer threads.
  public convenience init(workingDirectory: URL, configuration: AnalyzerConfiguration) throws {
    self.init(
      directory: try Self.check(workingDirectory), url: workingDirectory, configuration: configuration,
      discardsDamage: false)
    do {
      try store.open()
    } catch {
      throw MediaIntelligenceError.workingDirectory(reason: "\(error)")
    }
  }

  /// Makes an analyzer that touches no file until there is something to store.
  package init(directory: BytePath, url: URL? = nil, configuration: AnalyzerConfiguration, discardsDamage: Bool) {
    self.directory = directory
    self.configuration = configuration
    workingDirectory = url ?? directory.url
    store = Store(path: directory / FaceRecords.fileName, schema: FaceRecords.schema, discardsDamage: discardsDamage)
    finder = FaceFinder(configuration: configuration)
    workers = WorkerPool(name: "faces", threads: configuration.jobs, isBackground: configuration.runsInBackground)
  }

  /// Whether the entities reflect the stored faces.
  public var state: State {
    get async {
      if runningUpdates.load(ordering: .acquiring) > 0 { return .updating }
      return (try? await store.read { try FaceRecords($0).isStale }) == false ? .ready : .stale
    }
  }

  /// Removes every file that this or a `VideoAnalyzer` keeps in the directory. The directory, and anything else in it, stays.
  public static func purge(workingDirectory: URL) async throws {
    try await purge(directory: try await WorkerPool.files.run { try check(workingDirectory) })
  }

  package static func purge(directory: BytePath) async throws {
    try await MediaIntelligenceError.reporting(as: { .workingDirectory(reason: $0) }) {
      let lock = try await DirectoryLock.acquire(directory)
      defer { lock.release() }
      try await WorkerPool.files.run {
        for name in [FaceRecords.fileName, VideoRecords.fileName] { try Store.remove(directory / name) }
      }
    }
  }

  static func check(_ url: URL) throws -> BytePath {
    let path = FileSystem.resolve(BytePath(url))
    guard url.isFileURL, FileSystem.isDirectory(path) else {
      throw MediaIntelligenceError.workingDirectory(reason: "the working directory \(url.path) does not exist")
    }
    return path
  }

  /// Removes the assets and their faces, all or none. Unknown IDs are skipped.
  public func deleteAssets(_ assetIDs: [MediaIntelligenceImageAsset.ID]) async throws {
    try await change { records in
      for id in assetIDs { try records.deleteAsset(id.rawValue) }
    }
  }

  /// Removes every asset and face. To leave no trace of them on disk, use `purge(workingDirectory:)`.
  public func deleteAllAssets() async throws {
    try await change { records in
      try records.deleteAllAssets()
      try records.keep(nil)
    }
  }

  /// Removes single faces, and rewrites the store so that their vectors and crops cannot be read from the disk.
  ///
  /// They are found again only if their asset changes, or is deleted and inserted anew. It throws if another
  /// process is in the middle of a long read, which keeps the old pages on the disk; call it again then.
  public func eraseFaces(_ faceIDs: [Face.ID]) async throws {
    try await change { records in
      for id in faceIDs { try records.deleteFace(id.rawValue) }
    }
    try await processing { try await store.compact() }
  }

  func change<Value: Sendable>(_ body: @escaping @Sendable (FaceRecords) throws -> Value) async throws -> Value {
    try await processing { try await store.write { try body(FaceRecords($0)) } }
  }

  func fetch<Value: Sendable>(_ body: @escaping @Sendable (FaceRecords) throws -> Value) async throws -> Value {
    try await MediaIntelligenceError.reporting(as: { .resultFetching(reason: $0) }) {
      try await store.read { try body(FaceRecords($0)) }
    }
  }

  func processing<Value>(_ body: () async throws -> Value) async throws -> Value {
    try await MediaIntelligenceError.reporting(as: { .faceGroupProcessing(reason: $0) }, body)
  }
}
