import Media
import MediaAnalysis
import Metadata
import Model

/// Finds a video's levels, highlights and key frame. It works without any model, and runs again once it can use one.
package struct HighlightAnalysis: VideoAnalysis {
  package let id = AnalysisID("highlights")
  package let version = VideoAnalyzer.version
  package let contents = "videos' levels, highlights and small frames"
  package let phase = ScanProgress.Phase.watchingVideos

  package let analyzer: VideoAnalyzer
  package let drawsOn: [AnalysisID]

  package var files: [KeptFile] { analyzer.file.map { [KeptFile(name: "highlights", file: $0)] } ?? [] }

  package func analyze(_ video: VideoFeed, as asset: Asset) -> () throws -> Findings {
    let conclude = analyzer.measure(video)
    return {
      let findings = try conclude()
      return Findings {
        try await analyzer.save(findings, of: asset.id.rawValue, version: asset.content.rawValue)
        return try await storedResults(of: [asset])[0].facts
      }
    }
  }

  /// Returns the stored highlights. Those from an earlier version are shown until the video is analyzed again.
  package func storedResults(of assets: [Asset]) async throws -> [StoredResult] {
    var results: [StoredResult] = []
    for asset in assets {
      let stored = try await analyzer.storedResults(of: asset.id.rawValue)
      let found = (stored?.highlights).map {
        FoundHighlights(spans: $0.highlights.map(\.seconds), duration: $0.levels.last?.timeRange.end.seconds ?? 0)
      }
      results.append(StoredResult(asset: asset, isCurrent: stored?.isCurrent == true, facts: .highlights(found)))
    }
    return results
  }

  package func storedAssets() async throws -> [AssetID] { try await analyzer.storedIDs().map { AssetID($0) } }
  package func discard(_ assets: [AssetID]) async throws {
    try await analyzer.deleteResults(of: assets.map(\.rawValue))
  }
}
