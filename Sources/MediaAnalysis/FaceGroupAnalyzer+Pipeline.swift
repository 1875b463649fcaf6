import Basics
import Database
import Media
import Platform

/// For a client that decodes files itself, and keeps an index of its own in step with the analyzer.
extension FaceGroupAnalyzer {
  package struct Placements: Sendable {
    package let revision: Int
    package let entities: [(face: Face.ID, entity: Entity.ID)]
  }

  package struct StoredFaces: Sendable {
    package let faces: [Face]
    /// If these are of a photo, a new search may find more.
    package let isFromEarlierSearch: Bool
  }

  package var file: StoreFile { StoreFile(store) }

  /// Changes with the models, whose faces must then be found again.
  package var modelName: String { finder.models.name }

  /// Changes with the way in which photos are searched.
  package var searchVersion: Int { FaceFinder.searchVersion }

  /// How many vectors have been loaded from the store, for tests that guard the cost of an operation.
  package var loadedVectorCount: Int { loadedVectors.load(ordering: .relaxed) }

  /// Stores nothing. Blocks.
  package func findFaces(in photo: DecodedPhoto, cancellation: Cancellation) throws -> [FoundFace] {
    try finder.faces(in: photo, cancellation: cancellation)
  }

  /// Returns what gives the stays once the feed has run. Blocks.
  package func trackFaces(in feed: VideoFeed) -> () throws -> [FoundFace] {
    let pass = feed.watcher(VideoPass())
    pass.trackFaces(with: finder)
    return { try pass.stays(in: feed).get() }
  }

  /// Each is nil unless the asset is stored, and was analyzed from this version of its file by the current models.
  package func storedFaces(in assets: [(id: String, version: String)]) async throws -> [StoredFaces?] {
    let model = finder.models.name
    return try await fetch { records in
      try assets.map { try records.storedFaces(inAsset: $0.id, fingerprint: $0.version, model: model) }
    }
  }

  /// Dates tell one baby from another. Give none that is a mere guess, such as a file's time.
  package func setDates(_ assets: [(id: String, taken: LocalTime?)]) async throws {
    try await change { records in
      for asset in assets { try records.setTaken(asset.taken, ofAsset: asset.id) }
    }
  }

  /// Those that updates have made since `revision`, and those of `faces`.
  ///
  /// With a label, it is nil unless the last update was under the constraints of that label.
  package func placements(since revision: Int, andOf faces: [Face.ID] = [], labelled label: String? = nil) async throws
    -> Placements?
  {
    try await fetch { records in
      guard try label.map(records.wasGrouped(under:)) ?? true else { return nil }
      return Placements(
        revision: try records.revision(), entities: try records.placements(since: revision, andOf: faces))
    }
  }

  /// How many faces the next update clusters: the new ones, or now and then all. Its memory grows with them.
  package func faceCountToCluster() async throws -> Int { try await fetch { try $0.faceCountToCluster() } }

  /// Changes whenever a face is stored, removed or placed.
  package func contentStamp() async throws -> String { try await fetch { try $0.contentStamp() } }

  /// Throws if faces cannot be analyzed. Nothing is compiled yet.
  package func loadModels() async throws { try await WorkerPool.files.run { [finder] in try finder.loadModels() } }

  package func unloadModels() async {
    try? await WorkerPool.files.run { [finder] in
      finder.unloadModels()
      Memory.giveBack()
    }
  }
}
