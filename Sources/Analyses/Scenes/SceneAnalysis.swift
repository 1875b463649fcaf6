import Basics
import Decisions
import Media
import MediaAnalysis
import Metadata
import Model
import Platform

/// Gives each photo, and the moments of each video, a vector that a description can be compared with.
///
/// A photo that was scanned before is decoded again, because the vector of its thumbnail has a cosine of only 0.93 to
/// 0.97 with its own.
package struct SceneAnalysis: PhotoAnalysis, VideoAnalysis {
  package static let id = AnalysisID("scenes")
  /// The cost for video assumes one moment about every three seconds.
  package static let work = SlowWork(perPhoto: 0.37, perVideoSecond: 0.13)

  package let contents = "what each picture shows, as numbers"
  package let phase = ScanProgress.Phase("Looking at scenes")
  package let store: SceneStore
  package let sceneModels: SceneModels
  package let decisions: DecisionStore

  package var id: AnalysisID { Self.id }
  package var version: String { sceneModels.files.model.name }
  package var models: (any ModelSet)? { sceneModels }
  package var files: [KeptFile] { [KeptFile(name: "scenes", file: store.file)] }
  package var slowWork: SlowWork? { Self.work }

  package func isOn() async throws -> Bool { try await decisions.read { try $0.wantsScenes() } }

  package func analyze(_ photo: DecodedPhoto, as asset: Asset, cancellation: Cancellation) throws -> Findings {
    findings([try sceneModels.moment(showing: photo.working, at: nil)], of: asset)
  }

  package func analyze(_ video: VideoFeed, as asset: Asset) -> () throws -> Findings {
    // A video is watched again whenever its highlights are found again.
    let earlier = (try? store.vectors(ofVideo: asset.id)) ?? [:]
    var moments: [SceneStore.Moment] = []
    _ = video.watcher(
      SceneWatcher(lexicon: sceneModels.lexicon) { picture, time in
        let moment =
          try earlier[time].map { SceneStore.Moment(time: time, vector: $0) }
          ?? sceneModels.moment(showing: picture, at: time)
        moments.append(moment)
        return moment.vector
      })
    return { findings(moments, of: asset) }
  }

  private func findings(_ moments: [SceneStore.Moment], of asset: Asset) -> Findings {
    Findings {
      try await store.save(moments, of: asset.id)
      return nil
    }
  }

  package func storedResults(of assets: [Asset]) async throws -> [StoredResult] {
    StoredResult.current(assets, storedAs: try await store.stored(among: assets.map(\.id)))
  }

  package func storedAssets() async throws -> [AssetID] { try await store.allAssets() }
  package func discard(_ assets: [AssetID]) async throws { try await store.remove(assets) }
}
