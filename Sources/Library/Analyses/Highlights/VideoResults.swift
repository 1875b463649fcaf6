import Basics
import Media
import MediaAnalysis
import Model
import Platform

/// Puts what was found in a video together with the user's marks.
struct VideoResults: Sendable {
  let catalog: Catalog
  let decisions: DecisionStore
  let stored: VideoAnalyzer
  /// For files that are not in the library. It keeps nothing.
  let passing: VideoAnalyzer

  /// From what is stored, without reading the file.
  func details(of id: ItemID) async throws -> VideoDetails {
    let (entry, faces) = try await catalog.read { (try $0.items.entry(id), try $0.faces.shown(in: id)) }
    let results = try await stored.storedResults(of: entry.asset.id.rawValue)
    var details = try await details(results, content: entry.asset.content, duration: entry.item.duration)
    details.faces = faces
    return details
  }

  /// Of any file. Nothing is stored for one that is not in the library.
  func details(at path: BytePath, usingFaces: Bool, progress: @escaping @Sendable (Double) -> Void) async throws
    -> VideoDetails
  {
    let (info, hash) = try await WorkerPool.files.run { try VideoInfo.describe(path) }
    let content = ContentID(hash)
    if let asset = try await catalog.read({ try $0.items.assets(of: content).first }) {
      let known = try await details(of: asset.item)
      if known.keyFrame != nil { return known }
    }
    do {
      let (highlights, keyFrame) = try await passing.analyze(
        MediaFile(id: hash, path: path.bytes), progress: progress,
        for: HighlightAnalysisRequest(usesFaces: usingFaces), KeyFrameAnalysisRequest(usesFaces: usingFaces))
      return try await details(
        (highlights.get(), keyFrame.get().timestamp.seconds), content: content, duration: info.duration)
    } catch let failure as AssetFailure {
      throw MediaError(path, failure.cause)
    }
  }

  private func details(_ results: VideoAnalyzer.StoredResults?, content: ContentID, duration: Double) async throws
    -> VideoDetails
  {
    let marks = try await decisions.read { try $0.marks(in: content) }
    var details = VideoDetails(duration: results?.highlights.levels.last?.timeRange.end.seconds ?? duration)
    details.keyFrame = results?.keyFrame
    details.levels = results?.highlights.levels.map { .init(span: $0.timeRange.seconds, value: Double($0.level)) } ?? []
    details.highlights = marks.applied(to: results?.highlights.rankedHighlights.map(Highlight.init) ?? [])
    return details
  }
}

extension Highlight {
  init(_ found: HighlightAnalysisRequest.Highlight) {
    let reasons = found.reasons.compactMap(HighlightReason.init)
    self.init(span: found.timeRange.seconds, score: Double(found.score), reasons: reasons)
  }
}
