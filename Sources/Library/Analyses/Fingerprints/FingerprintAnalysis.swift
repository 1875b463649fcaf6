import Media
import Model
import Platform

/// Measures each photo's quality, and makes the sketch by which its copies and near shots are found.
struct FingerprintAnalysis: PhotoAnalysis {
  static let id = AnalysisID("fingerprints")

  let version = "1"
  let contents = "a sketch of each photo, for stacks"
  let phase = ScanProgress.Phase("Taking fingerprints")
  let store: FingerprintStore

  var id: AnalysisID { Self.id }
  var files: [KeptFile] { [KeptFile(name: "fingerprints", file: store.file)] }

  func analyze(_ photo: DecodedPhoto, as asset: Asset, cancellation: Cancellation) throws -> Findings {
    let fingerprint = Fingerprint(sketch: Sketch(photo.working), quality: PictureQuality(of: photo.working))
    return Findings {
      try await store.save(fingerprint, of: asset.id)
      return fingerprint.facts
    }
  }

  func storedResults(of assets: [Asset]) async throws -> [StoredResult] {
    let stored = try await store.fingerprints(of: assets.map(\.id))
    return assets.compactMap { asset in stored[asset.id].map { StoredResult(asset: asset, facts: $0.facts) } }
  }

  func storedAssets() async throws -> [AssetID] { try await store.allAssets() }
  func discard(_ assets: [AssetID]) async throws { try await store.remove(assets) }
}
