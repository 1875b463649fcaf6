import Decisions
import Media
import MediaAnalysis
import Metadata
import Model
import Platform

/// Finds the faces of photos and the stays of videos, and groups them into people.
package struct FaceAnalysis: PhotoAnalysis, VideoAnalysis {
  package static let id = AnalysisID("faces")

  package let contents = "each face's box, vector, crop and group"
  package let phase = ScanProgress.Phase("Finding faces")
  package let analyzer: FaceGroupAnalyzer
  package let faceModels: FaceModels
  package let decisions: DecisionStore

  package var id: AnalysisID { Self.id }
  package var models: (any ModelSet)? { faceModels }
  package var version: String { analyzer.modelName }
  /// The store is called “faces” in `doctor`, and scripts rely on that name.
  package var files: [KeptFile] { [KeptFile(name: "faces", file: analyzer.file)] }

  package func version(for kind: Item.Kind) -> String {
    "\(version) \(kind == .photo ? "search" : "stays") \(analyzer.searchVersion)"
  }

  package func analyze(_ photo: DecodedPhoto, as asset: Asset, cancellation: Cancellation) throws -> Findings {
    findings(try analyzer.findFaces(in: photo, cancellation: cancellation), of: asset)
  }

  package func analyze(_ video: VideoFeed, as asset: Asset) -> () throws -> Findings {
    let stays = analyzer.trackFaces(in: video)
    return { findings(try stays(), of: asset) }
  }

  private func findings(_ found: [FoundFace], of asset: Asset) -> Findings {
    Findings {
      let kept = try await worthKeeping(found, in: asset)
      let stored = try await analyzer.insertFaces([(asset.id.rawValue, asset.content.rawValue, kept)])
      return .faces(stored[0].map(DetectedFace.init))
    }
  }

  /// Removes the faces of forgotten people, so that their vectors and crops never reach the disk again. It also removes
  /// doubtful stays, unless the user has given them to someone. What holds for one stay holds for its whole track.
  private func worthKeeping(_ fresh: [FoundFace], in asset: Asset) async throws -> [FoundFace] {
    guard !fresh.isEmpty else { return [] }
    let anchors = try await decisions.read { try $0.anchors(in: asset.content) }
    func match(_ anchors: [Anchor], to faces: [FoundFace]) -> [Int: Int] {
      let regions = faces.map { face in
        (
          box: asset.orientation.inverse.apply(to: face.box),
          span: face.appearance.map { $0.start...max($0.start, $0.end) }
        )
      }
      return FaceRegion.match(anchors.map(\.region), to: regions)
    }
    // An anchor has the box of the frame that was the best when it was made. If another is the best now, the stay takes
    // the anchor's frame, so that the decision still finds it.
    let matched = match(anchors, to: fresh)
    let lost = anchors.indices.filter { matched[$0] == nil }.map { anchors[$0] }
    let found = fresh.enumerated().map { index, face in
      guard !lost.isEmpty, !matched.values.contains(index) else { return face }
      let earlier = lost.compactMap { anchor in
        anchor.region.time.flatMap(face.seen).flatMap { match([anchor], to: [$0]).isEmpty ? nil : $0 }
      }
      return earlier.first ?? face
    }
    let matches = match(anchors, to: found)
    let forgotten = matches.filter { anchors[$0.key].status == .forgotten }.values
    let forgottenTracks = Set(forgotten.compactMap { found[$0].track })
    let claimedTracks = Set(matches.filter { anchors[$0.key].person != nil }.values.compactMap { found[$0].track })
    return found.indices.filter { !forgotten.contains($0) }.map { found[$0] }.filter { face in
      face.track.map { !forgottenTracks.contains($0) && (!$0.isDoubtful || claimedTracks.contains($0)) } ?? true
    }
  }

  /// Returns the stored faces. Those from an earlier version of the search are shown until the item is searched again.
  package func storedResults(of assets: [Asset]) async throws -> [StoredResult] {
    let stored = try await analyzer.storedFaces(in: assets.map { ($0.id.rawValue, $0.content.rawValue) })
    return zip(assets, stored).map { asset, stored in
      StoredResult(
        asset: asset, isCurrent: stored.map { !$0.isFromEarlierSearch } ?? false,
        facts: .faces(stored?.faces.map(DetectedFace.init)))
    }
  }

  package func storedAssets() async throws -> [AssetID] { try await analyzer.storedAssets() }
  package func discard(_ assets: [AssetID]) async throws {
    try await analyzer.deleteAssets(assets.map { .init($0.rawValue) })
  }
}
