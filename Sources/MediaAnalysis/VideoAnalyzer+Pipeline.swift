import Database
import Media

/// The interface for a client that decodes videos itself, and shows stored results without reading the video.
extension VideoAnalyzer {
  package typealias StoredResults = (highlights: HighlightAnalysisRequest.Result, keyFrame: Double, isCurrent: Bool)

  /// A version that changes when stored results must be made again.
  package static var version: String { "\(VideoDigest.currentMethod)" }

  /// The analyzer's store, or nil if it keeps no results.
  package var file: StoreFile? { store.map(StoreFile.init) }

  /// Starts to measure a feed, including faces if the models load. Returns a closure that gives the findings once the
  /// feed has run. Blocks.
  package func measure(_ feed: VideoFeed) -> () throws -> VideoFindings {
    let pass = feed.watcher(VideoPass())
    pass.keepsPreviews = true
    pass.trackFaces(with: finder)
    return { try pass.findings(of: feed) }
  }

  package func storedResults(of id: String) async throws -> StoredResults? {
    let digest = try await store?.read { try VideoRecords($0).digest(of: id) }
    return digest.map { (HighlightAnalysisRequest.Result($0), $0.keyFrame, $0.isCurrent) }
  }

  /// Returns the key frame as a JPEG.
  package func keyFrame(of id: String) async throws -> [UInt8]? {
    try await store?.read { try VideoRecords($0).keyFrame(of: id) }
  }

  /// Returns a small JPEG of the stored frame that is nearest before `time`.
  package func preview(of id: String, at time: Double) async throws -> [UInt8]? {
    try await store?.read { try VideoRecords($0).preview(of: id, at: time) }
  }

  package func storedIDs() async throws -> [String] { try await store?.read { try VideoRecords($0).ids() } ?? [] }

  package func deleteResults(of ids: [String]) async throws {
    try await store?.write { try VideoRecords($0).delete(ids) }
  }
}
