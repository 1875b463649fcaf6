import Media
import MediaAnalysis
import Model

/// A video's levels, highlights and key frame. It runs without any model, and again once it can use one.
struct HighlightAnalysis: VideoAnalysis {
  let id = AnalysisID("highlights")
  let version = VideoAnalyzer.version
  let contents = "videos' levels, highlights and small frames"
  let phase = ScanProgress.Phase.watchingVideos
  let drawsOn = [FaceAnalysis.id, SceneAnalysis.id]
  let analyzer: VideoAnalyzer
  let mirror: DecisionMirror

  var files: [KeptFile] { analyzer.file.map { [KeptFile(name: "highlights", file: $0)] } ?? [] }

  func analyze(_ video: VideoFeed, as asset: Asset) -> () throws -> Findings {
    let conclude = analyzer.measure(video)
    return {
      let findings = try conclude()
      let sawScenes = video.knownWatcher(SceneWatcher.self) != nil
      return Findings {
        // Where scenes are on, their pass makes these again with what it sees.
        if !sawScenes { try await mirror.catalog.write { try $0.analyses.makeDue(asset.item, for: SceneAnalysis.id) } }
        try await analyzer.save(findings, of: asset.id.rawValue, version: asset.content.rawValue)
        _ = try await adopt([asset])
      }
    }
  }

  /// What an earlier version found is shown until the video is analyzed again.
  func adopt(_ assets: [Asset]) async throws -> [Asset] {
    var results: [(asset: Asset, found: FoundHighlights?)] = []
    var current: [Asset] = []
    for asset in assets {
      let stored = try await analyzer.storedResults(of: asset.id.rawValue)
      let found = (stored?.highlights).map {
        FoundHighlights(spans: $0.highlights.map(\.seconds), duration: $0.levels.last?.timeRange.end.seconds ?? 0)
      }
      results.append((asset, found))
      if stored?.isCurrent == true { current.append(asset) }
    }
    try await mirror.setHighlights(results)
    return current
  }

  func storedAssets() async throws -> [AssetID] { try await analyzer.storedIDs().map { AssetID($0) } }
  func discard(_ assets: [AssetID]) async throws { try await analyzer.deleteResults(of: assets.map(\.rawValue)) }
}
