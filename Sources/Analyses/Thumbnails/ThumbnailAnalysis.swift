import Media
import Metadata
import Model
import Platform

/// Makes each photo's thumbnail. A video needs none, since its key frame is kept with its highlights.
///
/// It shares the decode of the other analyses, because a separate pass for thumbnails would decode every photo twice.
/// `PictureSupply` makes the ones that a screen needs before the scan gets to them.
package struct ThumbnailAnalysis: PhotoAnalysis {
  package let id = AnalysisID("thumbnails")
  package let version = "1"
  package let contents = "a small copy of each photo"
  package let phase = ScanProgress.Phase("Making thumbnails")
  package let store: ThumbnailStore

  package var files: [KeptFile] { [KeptFile(name: "thumbnails", file: store.file)] }

  package func analyze(_ photo: DecodedPhoto, as asset: Asset, cancellation: Cancellation) throws -> Findings {
    let jpeg = try photo.working.limited(toLongSide: ThumbnailStore.side).jpeg()
    return Findings {
      try await store.save(jpeg, for: asset.id)
      return nil
    }
  }

  package func storedResults(of assets: [Asset]) async throws -> [StoredResult] {
    StoredResult.current(assets, storedAs: try await store.stored(among: assets.map(\.id)))
  }

  package func storedAssets() async throws -> [AssetID] { try await store.allAssets() }
  package func discard(_ assets: [AssetID]) async throws { try await store.remove(assets) }
}
