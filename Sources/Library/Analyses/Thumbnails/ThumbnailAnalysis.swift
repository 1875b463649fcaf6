import Media
import Model
import Platform

/// A video needs none, since its key frame is kept with its highlights.
struct ThumbnailAnalysis: PhotoAnalysis {
  let id = AnalysisID("thumbnails")
  let version = "1"
  let contents = "a small copy of each photo"
  let phase = ScanProgress.Phase("Making thumbnails")
  let store: ThumbnailStore

  var files: [KeptFile] { [KeptFile(name: "thumbnails", file: store.file)] }

  func analyze(_ photo: DecodedPhoto, as asset: Asset, cancellation: Cancellation) throws -> Findings {
    let jpeg = try photo.working.limited(toLongSide: ThumbnailStore.side).jpeg()
    return Findings {
      try await store.save(jpeg, for: asset.id)
      return nil
    }
  }

  func storedResults(of assets: [Asset]) async throws -> [StoredResult] {
    let stored = Set(try await store.stored(among: assets.map(\.id)))
    return assets.filter { stored.contains($0.id) }.map { StoredResult(asset: $0) }
  }

  func storedAssets() async throws -> [AssetID] { try await store.allAssets() }
  func discard(_ assets: [AssetID]) async throws { try await store.remove(assets) }
}
