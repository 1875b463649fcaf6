import Basics
import Database
import Media
import Platform

/// The interface for a client that decodes files itself, and keeps its own index in step with the analyzer.
extension FaceGroupAnalyzer {
  package struct Placement: Sendable {
    package let face: Face.ID
    package let entity: Entity.ID
    /// Whether the face may have matched the others of its entity by chance.
    package let isLoose: Bool
  }

  package struct Placements: Sendable {
    package let revision: Int
    package let entities: [Placement]
  }

  package struct StoredFaces: Sendable {
    package let faces: [Face]
    /// Whether an earlier version of the search found these faces. A new search may then find more or better ones.
    package let isFromEarlierSearch: Bool
  }

  package var file: StoreFile { StoreFile(store) }

  /// The name of the face models. When it changes, all faces must be found again.
  package var modelName: String { finder.models.name }

  /// The version of the method by which photos and videos are searched for faces.
  package var searchVersion: Int { FaceFinder.searchVersion }

  /// How many vectors have been loaded from the store, for tests that guard the cost of an operation.
  package var loadedVectorCount: Int { loadedVectors.load(ordering: .relaxed) }

  /// Finds the faces in a photo, without storing them. Blocks.
  package func findFaces(in photo: DecodedPhoto, cancellation: Cancellation) throws -> [FoundFace] {
    try finder.faces(in: photo, cancellation: cancellation)
  }

  /// Starts to track faces in a feed. Returns a closure that gives the stays once the feed has run. Blocks.
  package func trackFaces(in feed: VideoFeed) -> () throws -> [FoundFace] {
    let pass = feed.watcher(VideoPass())
    pass.trackFaces(with: finder)
    return { try pass.stays(in: feed).get() }
  }

  /// Returns the stored faces of each asset. An entry is nil unless the current models analyzed this version of its
  /// file.
  package func storedFaces(in assets: [(id: String, version: String)]) async throws -> [StoredFaces?] {
    let model = finder.models.name
    return try await fetch { records in
      try assets.map { try records.storedFaces(inAsset: $0.id, fingerprint: $0.version, model: model) }
    }
  }

  /// Sets the dates of assets, which help to tell one baby from another. Do not pass a guessed date, such as a file's
  /// time on disk.
  package func setDates(_ assets: [(id: String, taken: LocalTime?)]) async throws {
    try await change { records in
      for asset in assets { try records.setTaken(asset.taken, ofAsset: asset.id) }
    }
  }

  /// Returns the entities of the faces that updates have placed since `revision`, and of `faces`.
  ///
  /// If a label is given, it returns nil unless the last update used the constraints with that label.
  package func placements(since revision: Int, andOf faces: [Face.ID] = [], labelled label: String? = nil) async throws
    -> Placements?
  {
    try await fetch { records in
      guard try label.map(records.wasGrouped(under:)) ?? true else { return nil }
      return Placements(
        revision: try records.revision(), entities: try records.placements(since: revision, andOf: faces))
    }
  }

  /// Returns how many faces the next update will cluster, which decides how much memory it takes. That is the new
  /// faces, or now and then all of them.
  package func faceCountToCluster() async throws -> Int { try await fetch { try $0.faceCountToCluster() } }

  /// Loads the models without compiling them. Throws if faces cannot be analyzed.
  package func loadModels() async throws { try await WorkerPool.files.run { [finder] in try finder.loadModels() } }

  package func unloadModels() async {
    try? await WorkerPool.files.run { [finder] in
      finder.unloadModels()
      Memory.giveBack()
    }
  }
}
