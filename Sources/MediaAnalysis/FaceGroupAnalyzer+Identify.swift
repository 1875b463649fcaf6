import Foundation
import Media
import Platform

extension FaceGroupAnalyzer {
  /// Finds the faces of each asset and matches them with the stored entities. Nothing is stored.
  ///
  /// A face without a match has no entity. Throws `mediaProcessing` if any file cannot be read.
  public func identifyFaces(in assets: [MediaIntelligenceImageAsset]) async throws
    -> some AsyncSequence<(assetID: MediaIntelligenceImageAsset.ID, faces: [Face]), any Error> & Sendable
  {
    let faces = try Self.successes(try await identifyFaces(inPhotos: assets.map(MediaFile.init)))
    return PagedSequence(zip(assets, faces).map { (assetID: $0.id, faces: $1) })
  }

  /// Identifies the faces in files given by byte paths. Each file succeeds or fails on its own, and the results keep
  /// the files' order.
  public func identifyFaces(inPhotos files: [MediaFile]) async throws -> [Result<[Face], AssetFailure>] {
    try await processing {
      var found = [Result<[FoundFace], AssetFailure>](repeating: .success([]), count: files.count)
      try await forEachConcurrently(Array(files.indices), width: workers.threadCount) { [workers, finder] index in
        let faces = try await AssetFailure.catching(files[index]) {
          try await workers.runCancellable { cancellation in
            try Photo.open(files[index].location, cancellation: cancellation) {
              try finder.faces(in: DecodedPhoto($0), cancellation: cancellation)
            }
          }
        }
        return (index, faces)
      } receive: {
        found[$0] = $1
      }
      let stored = try await snapshot().faces
      return try await compute { [found] thresholds, search in
        let matcher = EntityMatcher(stored, thresholds: thresholds, search: search)
        return try zip(files, found).map { file, result in
          switch result {
          case .success(let faces): .success(try matcher.identify(faces, inAsset: file.id))
          case .failure(let failure): .failure(failure)
          }
        }
      }
    }
  }
}

/// Compares new faces with the stored entities.
private struct EntityMatcher {
  private let thresholds: GroupingThresholds
  private let search: NeighbourSearch
  /// One point for each cluster of each entity. A person who was merged from several clusters can so be matched by any
  /// of them.
  private let centres: Centroids
  private let entities: [String?]

  init(_ stored: FaceTable, thresholds: GroupingThresholds, search: NeighbourSearch) {
    self.thresholds = thresholds
    self.search = search
    let parts = stored.partition { face in
      stored.entries[face].entity.map { $0 + " " + (stored.entries[face].cluster ?? "") }
    }
    centres = Centroids(of: parts.members, in: stored, thresholds: thresholds)
    entities = parts.members.map { stored.entries[$0[0]].entity }
  }

  func identify(_ found: [FoundFace], inAsset asset: String) throws -> [FaceGroupAnalyzer.Face] {
    var table = FaceTable(capacity: found.count, children: thresholds.children)
    for face in found {
      let entry = FaceTable.Entry(key: 0, id: "", asset: 0, quality: face.quality, start: 0, end: 0)
      face.vector.bytes.withUnsafeBytes { table.append(entry, fixedPoint: $0) }
    }
    let points = Centroids(of: found.indices.map { [$0] }, in: table, thresholds: thresholds)
    var faces = found.map {
      FaceGroupAnalyzer.Face(
        id: .init($0.derivedID(inAsset: asset)), assetID: .init(asset), bounds: CGRect($0.box),
        confidence: $0.confidence,
        quality: $0.quality, appearance: nil)
    }
    for neighbour in try search.neighbours(from: Array(found.indices), of: points, to: centres, limit: 1, floor: -1) {
      let face = Int(neighbour.from)
      let nearest = Int(neighbour.to)
      faces[face].similarity = min(neighbour.score, 1)
      if points.affinity(face, to: nearest, in: centres) >= thresholds.merge {
        faces[face].entityID = entities[nearest].map { .init($0) }
      }
    }
    return faces
  }
}
