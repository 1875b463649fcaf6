import Media
import MediaAnalysis
import Model
import Platform

/// Finds the faces of photos and the stays of videos, and groups them into people.
struct FaceAnalysis: PhotoAnalysis, VideoAnalysis {
  static let id = AnalysisID("faces")
  /// Clustering this many takes about as much memory as the decodes, and longer than compiling the models again.
  private static let facesWorthUnloading = 25_000

  let contents = "each face's box, vector, crop and group"
  let phase = ScanProgress.Phase("Finding faces")
  let analyzer: FaceGroupAnalyzer
  let models: (any ModelSet)?
  let mirror: DecisionMirror

  var id: AnalysisID { Self.id }
  var version: String { analyzer.modelName }
  /// Scripts know this check by the name that it had when faces were the only analysis.
  var files: [KeptFile] { [KeptFile(name: "faces", file: analyzer.file)] }

  func version(for kind: Item.Kind) -> String {
    kind == .photo ? "\(version) search \(analyzer.searchVersion)" : version
  }

  func analyze(_ photo: DecodedPhoto, as asset: Asset, cancellation: Cancellation) throws -> Findings {
    findings(try analyzer.findFaces(in: photo, cancellation: cancellation), of: asset)
  }

  func analyze(_ video: VideoFeed, as asset: Asset) -> () throws -> Findings {
    let stays = analyzer.trackFaces(in: video)
    return { findings(try stays(), of: asset) }
  }

  private func findings(_ found: [FoundFace], of asset: Asset) -> Findings {
    Findings {
      let kept = try await withoutForgotten(found, in: asset)
      let stored = try await analyzer.insertFaces([(asset.id.rawValue, asset.content.rawValue, kept)])
      try await mirror.setFaces([(asset, stored[0])])
    }
  }

  /// So that their vectors and crops never reach the disk again.
  private func withoutForgotten(_ found: [FoundFace], in asset: Asset) async throws -> [FoundFace] {
    guard !found.isEmpty else { return [] }
    let anchors = try await mirror.decisions.read { try $0.anchors(in: asset.content) }
    let regions = found.map { face in
      (
        box: asset.orientation.inverse.apply(to: face.box),
        span: face.appearance.map { $0.start...max($0.start, $0.end) }
      )
    }
    let forgotten = FaceRegion.match(anchors.map(\.region), to: regions).filter { anchors[$0.key].status == .forgotten }
      .values
    return found.indices.filter { !forgotten.contains($0) }.map { found[$0] }
  }

  /// What an earlier search found in a photo is shown until the photo is searched again.
  func adopt(_ assets: [Asset]) async throws -> [Asset] {
    let stored = try await analyzer.storedFaces(in: assets.map { ($0.id.rawValue, $0.content.rawValue) })
    let shown = try await mirror.catalog.read { tables in try assets.map { Set(try tables.faces.foundIDs(in: $0.item)) }
    }
    let faces = stored.map { $0?.faces ?? [] }
    // A photo in which nothing was found may still have faces that the user added.
    let differing = assets.indices.filter {
      stored[$0]?.faces.isEmpty == true || Set(faces[$0].map { FaceID($0.id) }) != shown[$0]
    }
    try await mirror.setFaces(differing.map { (assets[$0], faces[$0]) })
    return assets.indices.filter { index in
      stored[index].map { !$0.isFromEarlierSearch || assets[index].kind == .video } ?? false
    }.map { assets[$0] }
  }

  func settle(report: ProgressReport) async throws {
    report(ScanProgress(ScanProgress.Phase("Grouping faces")))
    try await TagImport(mirror: mirror).run()
    try await Regrouper(analyzer: analyzer, mirror: mirror).run()
  }

  func conclude() async throws {
    if try await NameVote(mirror: mirror).run() { try await Regrouper(analyzer: analyzer, mirror: mirror).run() }
  }

  func makeRoomToSettle() async throws {
    if try await analyzer.faceCountToCluster() >= Self.facesWorthUnloading { await analyzer.unloadModels() }
  }

  func storedAssets() async throws -> [AssetID] { try await analyzer.storedAssets() }
  func discard(_ assets: [AssetID]) async throws { try await analyzer.deleteAssets(assets.map { .init($0.rawValue) }) }
}

extension FaceGroupAnalyzer {
  func storedAssets() async throws -> [AssetID] {
    var ids: [AssetID] = []
    for try await id in allAssetIDs { ids.append(AssetID(id.rawValue)) }
    return ids
  }
}
