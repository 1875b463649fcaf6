import Basics
import Catalog
import Decisions
import Media
import MediaAnalysis
import Metadata
import Model
import Platform

/// Puts what was found in a video together with the user's marks.
struct VideoResults: Sendable {
  let catalog: Catalog
  let decisions: DecisionStore
  let stored: VideoAnalyzer
  /// The analyzer for files that are not in the library. It stores nothing.
  let passing: VideoAnalyzer

  /// Returns a video's details from the stored results, without reading the file.
  func details(of id: ItemID) async throws -> VideoDetails {
    let (entry, faces) = try await catalog.read { (try $0.items.entry(id), try $0.faces.shown(in: id)) }
    let results = try await stored.storedResults(of: entry.asset.id.rawValue)
    return try await details(results, faces: faces, content: entry.asset.content, duration: entry.item.duration)
  }

  /// Returns the details of any video file, and analyzes it if no current results are stored. It stores nothing, since
  /// that is the scan's job.
  func details(
    at path: BytePath, usingFaces: Bool, mayAnalyze: Bool = true, progress: @escaping @Sendable (Double) -> Void
  ) async throws
    -> VideoDetails
  {
    let (info, hash) = try await WorkerPool.files.run { try VideoInfo.describe(path) }
    let content = try await content(withHash: ContentID(hash), ofFileAt: path)
    var faces: [Face] = []
    if let asset = try await catalog.read({ try $0.items.assets(of: content).first }) {
      faces = try await catalog.read { try $0.faces.shown(in: asset.item) }
      if let known = try await stored.storedResults(of: asset.id.rawValue), known.isCurrent {
        return try await details(known, faces: faces, content: content, duration: info.duration)
      }
    }
    guard mayAnalyze else { return try await details(nil, faces: faces, content: content, duration: info.duration) }
    do {
      let (highlights, keyFrame) = try await passing.analyze(
        MediaFile(id: hash, path: path.bytes), progress: progress,
        for: HighlightAnalysisRequest(usesFaces: usingFaces), KeyFrameAnalysisRequest(usesFaces: usingFaces))
      let results: VideoAnalyzer.StoredResults = (
        highlights: try highlights.get(), keyFrame: try keyFrame.get().timestamp.seconds, isCurrent: true
      )
      return try await details(results, faces: faces, content: content, duration: info.duration)
    } catch let failure as AssetFailure {
      throw MediaError(path, failure.cause)
    }
  }

  /// Returns a video's content ID. It reads the whole file only if different videos are known to share its hash.
  private func content(withHash base: ContentID, ofFileAt path: BytePath) async throws -> ContentID {
    guard let firstRest = try await decisions.read({ try $0.firstRests(of: [base])[base] }) else { return base }
    let rest = try await WorkerPool.typedPaths.runCancellable { try VideoInfo.restID(of: path, cancellation: $0) }
    return base.variant(rest: rest, firstRest: firstRest)
  }

  private func details(_ results: VideoAnalyzer.StoredResults?, faces: [Face], content: ContentID, duration: Double)
    async throws -> VideoDetails
  {
    let marks = try await decisions.read { try $0.marks(in: content) }
    var details = VideoDetails(duration: results?.highlights.levels.last?.timeRange.end.seconds ?? duration)
    details.keyFrame = results?.keyFrame
    details.levels = results?.highlights.levels.map { .init(span: $0.timeRange.seconds, value: Double($0.level)) } ?? []
    details.faces = faces
    var found = (results?.highlights.rankedHighlights.map { Highlight($0).knowing(faces) } ?? []).sorted {
      $0.score > $1.score
    }
    for index in found.indices { found[index].rank = index + 1 }
    details.highlights = marks.applied(to: found)
    details.dismissedCount = found.count - details.highlights.count { !$0.isKept }
    return details
  }
}

extension Highlight {
  init(_ found: HighlightAnalysisRequest.Highlight) {
    self.init(span: found.timeRange.seconds, score: Double(found.score), reasons: found.causes)
  }
}
