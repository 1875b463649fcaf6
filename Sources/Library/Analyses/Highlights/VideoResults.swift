import Basics
import Database
import Media
import MediaAnalysis
import Model
import Platform

/// Analyzes videos, and puts their results together with the user's marks.
struct VideoResults {
  let stores: Stores

  /// From what is stored, without reading the file.
  func details(of id: Int) async throws -> VideoDetails {
    let (entry, faces) = try await stores.catalog.read {
      (try ItemIndex($0).entry(id), try FaceIndex($0).shown(in: id))
    }
    var details = try await details(
      stores.videos.storedResults(of: entry.asset.id), content: entry.asset.content, duration: entry.item.duration)
    details.faces = faces
    return details
  }

  /// Of any file. Nothing is stored for one that is not in the library.
  func details(at path: BytePath, usingFaces: Bool, progress: @escaping @Sendable (Double) -> Void) async throws
    -> VideoDetails
  {
    let (info, content) = try await WorkerPool.files.run { try VideoInfo.describe(path) }
    if let asset = try await stores.catalog.read({ try ItemIndex($0).assets(where: "content = \(content)").first }),
      case let stored = try await details(of: asset.item), stored.keyFrame != nil
    {
      return stored
    }
    let analyzer = VideoAnalyzer(directory: nil, configuration: stores.configuration, sharingModelsWith: stores.faces)
    do {
      let (highlights, keyFrame) = try await analyzer.analyze(
        MediaFile(id: content, path: path.bytes), progress: progress,
        for: HighlightAnalysisRequest(usesFaces: usingFaces),
        KeyFrameAnalysisRequest(usesFaces: usingFaces))
      return try await details(
        (highlights.get(), keyFrame.get().timestamp.seconds), content: content, duration: info.duration)
    } catch let failure as AssetFailure {
      throw MediaError(path, failure.cause)
    }
  }

  private func details(
    _ results: (highlights: HighlightAnalysisRequest.Result, keyFrame: Double)?, content: String, duration: Double
  )
    async throws -> VideoDetails
  {
    let marks = try await stores.names.read { try DecisionRecords($0).marks(where: "content = \(content)") }
    var details = VideoDetails(duration: results?.highlights.levels.last?.timeRange.end.seconds ?? duration)
    details.keyFrame = results?.keyFrame
    details.levels = results?.highlights.levels.map { .init(span: $0.timeRange.seconds, value: Double($0.level)) } ?? []
    details.highlights = marks.applied(to: results?.highlights.rankedHighlights ?? [])
    return details
  }

  /// For a scan. Returns whether the file was decoded, and throws an `AssetFailure` if it cannot be.
  func analyze(_ asset: Asset, at path: BytePath, findingFaces: Bool, progress: @escaping @Sendable (Double) -> Void)
    async throws -> Bool
  {
    var faces = try await stores.faces.currentFaces(inAsset: asset.id, version: asset.content)
    let needsFaces = findingFaces && faces == nil
    let isNew = try await stores.videos.storedResults(of: asset.id) == nil
    let (file, keyFrameRequest) = (asset.file(at: path), KeyFrameAnalysisRequest(usesFaces: findingFaces))
    let keyFrame: KeyFrameAnalysisRequest.Result
    if needsFaces {
      let (frame, tracks) = try await stores.videos.analyze(
        file, progress: progress, for: keyFrameRequest, FaceTrackRequest())
      (keyFrame, faces) = (try frame.get(), try await stores.faces.insertOrUpdateTracks(tracks.get()))
    } else {
      keyFrame = try await stores.videos.analyze(file, progress: progress, for: keyFrameRequest).get()
    }
    try await ThumbnailStore(stores: stores).store(keyFrame.preview, for: asset)
    try await stores.directory.whileEditing {
      try await recount(asset)
      if let faces { try await DecisionMirror(stores: stores).add([(asset, faces)]) }
    }
    return needsFaces || isNew
  }

  /// Brings the catalog's number of highlights, and the true length, up to date.
  func recount(_ asset: Asset) async throws {
    guard let results = try await stores.videos.storedResults(of: asset.id) else { return }
    let details = try await details(results, content: asset.content, duration: 0)
    try await stores.catalog.write {
      try $0.run(
        "UPDATE item SET highlights = \(details.highlights.count), duration = \(details.duration) WHERE id = \(asset.item)"
      )
    }
  }
}
