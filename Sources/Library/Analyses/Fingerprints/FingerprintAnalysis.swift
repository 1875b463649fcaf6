import Media
import Model
import Platform

/// Measures each photo's quality, and stacks its copies and the shots of its burst.
struct FingerprintAnalysis: PhotoAnalysis {
  let id = AnalysisID("fingerprints")
  let version = "1"
  let contents = "a sketch of each photo, for stacks"
  let phase = ScanProgress.Phase("Taking fingerprints")
  let store: FingerprintStore
  let catalog: Catalog
  let faceCheck: FaceCheck
  let isBackground: Bool

  var files: [KeptFile] { [KeptFile(name: "fingerprints", file: store.file)] }

  func analyze(_ photo: DecodedPhoto, as asset: Asset, cancellation: Cancellation) throws -> Findings {
    let fingerprint = Fingerprint(sketch: Sketch(photo.working), quality: PictureQuality(of: photo.working))
    return Findings {
      try await store.save(fingerprint, of: asset.id)
      try await catalog.write { try $0.pairs.enter(asset.item, as: fingerprint) }
    }
  }

  func adopt(_ assets: [Asset]) async throws -> [Asset] {
    let stored = try await store.fingerprints(of: assets.map(\.id))
    guard !stored.isEmpty else { return [] }
    try await catalog.write { tables in
      for asset in assets {
        if let fingerprint = stored[asset.id] { try tables.pairs.enter(asset.item, as: fingerprint) }
      }
    }
    return assets.filter { stored[$0.id] != nil }
  }

  func settle(report: ProgressReport) async throws {
    try await PairFinder(store: store, catalog: catalog, faceCheck: faceCheck, isBackground: isBackground).run(
      report: report)
  }

  func storedAssets() async throws -> [AssetID] { try await store.allAssets() }
  func discard(_ assets: [AssetID]) async throws { try await store.remove(assets) }
}
