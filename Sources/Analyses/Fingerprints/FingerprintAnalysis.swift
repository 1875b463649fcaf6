import Media
import Metadata
import Model
import Platform

/// Measures each photo's quality, and makes the sketch by which its copies and near shots are found.
package struct FingerprintAnalysis: PhotoAnalysis {
  package static let id = AnalysisID("fingerprints")

  package let version = "1"
  package let contents = "a sketch of each photo, for stacks"
  package let phase = ScanProgress.Phase("Taking fingerprints")
  package let store: FingerprintStore

  package var id: AnalysisID { Self.id }
  package var files: [KeptFile] { [KeptFile(name: "fingerprints", file: store.file)] }

  package func analyze(_ photo: DecodedPhoto, as asset: Asset, cancellation: Cancellation) throws -> Findings {
    let fingerprint = Fingerprint(sketch: Sketch(photo.working), quality: PictureQuality(of: photo.working))
    return Findings {
      try await store.save(fingerprint, of: asset.id)
      return fingerprint.facts
    }
  }

  package func storedResults(of assets: [Asset]) async throws -> [StoredResult] {
    let stored = try await store.fingerprints(of: assets.map(\.id))
    return assets.compactMap { asset in stored[asset.id].map { StoredResult(asset: asset, facts: $0.facts) } }
  }

  package func storedAssets() async throws -> [AssetID] { try await store.allAssets() }
  package func discard(_ assets: [AssetID]) async throws { try await store.remove(assets) }
}
