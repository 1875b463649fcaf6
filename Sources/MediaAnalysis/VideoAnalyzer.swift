import Basics
import Database
import Foundation
import Media
import Platform

/// Finds the highlights, the key frame and the faces of videos. Any number of tasks may use one at once.
public final class VideoAnalyzer: Sendable {
  /// Something to find out about a video.
  public protocol Request: Sendable {
    /// The type of the request's result.
    associatedtype Result: VideoAnalyzer.Result
  }

  /// What a request yields.
  public protocol Result: Sendable {}

  /// An analyzer that keeps no results.
  public static let shared = VideoAnalyzer(directory: nil, configuration: AnalyzerConfiguration())

  let store: Store?
  private let keepsFaces: Bool
  let finder: FaceFinder
  private let threads: Int
  private let workers: WorkerPool

  /// Makes an analyzer that keeps its results in an existing directory. That may be the directory of a
  /// `FaceGroupAnalyzer`, whose `purge` then removes them too.
  public convenience init(workingDirectory: URL, configuration: AnalyzerConfiguration = AnalyzerConfiguration()) throws
  {
    self.init(directory: try FaceGroupAnalyzer.check(workingDirectory), configuration: configuration, keepsFaces: true)
    do {
      try store?.open()
    } catch {
      throw MediaIntelligenceError.workingDirectory(reason: "\(error)")
    }
  }

  /// A client that hands the faces to a `FaceGroupAnalyzer` should leave `keepsFaces` off. They are then stored only
  /// there, where they can be erased.
  package init(
    directory: BytePath?, configuration: AnalyzerConfiguration, keepsFaces: Bool = false,
    sharingModelsWith other: FaceGroupAnalyzer? = nil
  ) {
    store = directory.map { Store(path: $0 / VideoRecords.fileName, schema: VideoRecords.schema, discardsDamage: true) }
    self.keepsFaces = keepsFaces
    finder = other?.finder ?? FaceFinder(configuration: configuration)
    threads = configuration.jobs
    // Each video is decoded on several threads of its own.
    workers = WorkerPool(
      name: "video", threads: (configuration.jobs + 1) / 2, isBackground: configuration.runsInBackground)
  }

  /// Decodes the video once for all the requests. Each succeeds or fails on its own, and the results keep their order.
  ///
  /// Throws `mediaProcessing` if the video cannot be read.
  public func analyze<each T: Request>(_ asset: MediaIntelligenceVideoAsset, for requests: repeat each T) async throws
    -> (repeat Swift.Result<(each T).Result, any Error>)
  {
    do {
      return try await analyze(MediaFile(asset), progress: { _ in }, for: repeat each requests)
    } catch let failure as AssetFailure {
      throw MediaIntelligenceError.mediaProcessing(reason: failure.description)
    }
  }

  /// Analyzes a video given by its byte path. Throws an `AssetFailure` if it cannot be read.
  /// - Parameter file: The video.
  /// - Parameter progress: Gets the fraction done, on any thread.
  /// - Parameter requests: What to find out.
  public func analyze<each T: Request>(
    _ file: MediaFile, progress: @escaping @Sendable (Double) -> Void, for requests: repeat each T
  )
    async throws -> (repeat Swift.Result<(each T).Result, any Error>)
  {
    var faceUse = FaceUse.unwanted
    for request in repeat each requests { faceUse = max(faceUse, (request as? any KnownRequest)?.faceUse ?? .unwanted) }
    let (findings, fingerprint) = try await findings(for: file, faceUse: faceUse, progress: progress)
    return (repeat Self.answer(each requests, from: findings, file: file, fingerprint: fingerprint))
  }

  private static func answer<T: Request>(
    _ request: T, from findings: VideoFindings, file: MediaFile, fingerprint: String
  )
    -> Swift.Result<T.Result, any Error>
  {
    Swift.Result {
      guard
        let result = try (request as? any KnownRequest)?.answer(from: findings, file: file, fingerprint: fingerprint)
          as? T.Result
      else {
        throw MediaIntelligenceError.mediaProcessing(reason: "\(T.self) is not a request that this analyzer knows")
      }
      return result
    }
  }

  private func findings(for file: MediaFile, faceUse: FaceUse, progress: @escaping @Sendable (Double) -> Void)
    async throws
    -> (VideoFindings, fingerprint: String)
  {
    try await MediaIntelligenceError.reporting(as: { .workingDirectory(reason: $0) }) {
      try await AssetFailure.catching(file) {
        let fingerprint = try await WorkerPool.files.run { try file.fingerprint() }
        let stored = try await store?.read { try VideoRecords($0).findings(of: file.id, fingerprint: fingerprint) }
        if let stored, try await isEnough(stored, for: faceUse) { return (stored, fingerprint) }
        let findings = try await workers.runCancellable { [finder, threads, hasStore = store != nil] cancellation in
          let feed = VideoFeed(path: file.location)
          let pass = feed.watcher(VideoPass())
          pass.keepsPreviews = hasStore
          if faceUse != .unwanted { pass.trackFaces(with: finder) }
          try feed.run(threads: threads, cancellation: cancellation, progress: progress)
          return try pass.findings(of: feed)
        }
        try await save(findings, of: file.id, version: fingerprint)
        return (findings, fingerprint)
      }
    }.get()
  }

  package func save(_ findings: VideoFindings, of id: String, version: String) async throws {
    try await store?.write { [keepsFaces] in
      try VideoRecords($0).save(findings, of: id, fingerprint: version, keepingFaces: keepsFaces)
    }
  }

  private func isEnough(_ stored: VideoFindings, for faceUse: FaceUse) async throws -> Bool {
    guard stored.digest.isCurrent else { return false }
    let isCurrent = stored.digest.faceModel == finder.models.name
    switch faceUse {
    case .unwanted: return true
    case .needed:
      // An earlier method stored stays without tracks, and those run through cuts.
      return isCurrent && (try? stored.faces.get())?.allSatisfy { $0.track != nil } == true
    case .welcome:
      return isCurrent ? true : try await WorkerPool.files.run { [finder] in (try? finder.loadModels()) == nil }
    }
  }
}

extension FaceGroupAnalyzer {
  /// Stores the stays of a video as the faces of an asset with the video's ID. They join the same entities as photos.
  @discardableResult
  public func insertOrUpdateTracks(_ tracks: FaceTrackRequest.Result) async throws -> [Face] {
    if let known = try await storedFaces(in: [(tracks.assetID, tracks.fingerprint)])[0], !known.isFromEarlierSearch {
      return known.faces
    }
    return try await insertFaces([(tracks.assetID, tracks.fingerprint, tracks.faces)])[0]
  }
}
