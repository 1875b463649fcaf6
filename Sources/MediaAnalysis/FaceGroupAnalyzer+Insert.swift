import Basics
import Media
import Platform

extension FaceGroupAnalyzer {
  /// Finds and stores the faces of each asset, replacing those that it had. The results keep the assets' order.
  ///
  /// The work is done when the call returns. A file that cannot be read does not stop the others: the call throws
  /// `mediaProcessing` only after the other assets are stored.
  @discardableResult
  public func insertOrUpdateAssets(_ assets: [MediaIntelligenceImageAsset]) async throws
    -> some AsyncSequence<(assetID: MediaIntelligenceImageAsset.ID, faces: [Face]), any Error> & Sendable
  {
    var outcomes: [MediaIntelligenceImageAsset.ID: Result<[Face], AssetFailure>] = [:]
    // If two assets have the same ID, the later one wins, as it would in two calls.
    let latest = Dictionary(assets.map { ($0.id, $0) }) { $1 }
    let ids = assets.map(\.id).unique
    try await insertOrUpdatePhotos(ids.compactMap { latest[$0].map(MediaFile.init) }) {
      outcomes[$0.assetID] = $0.faces
    }
    let faces = try Self.successes(ids.compactMap { outcomes[$0] })
    return PagedSequence(zip(ids, faces).map { (assetID: $0, faces: $1) })
  }

  /// Finds and stores the faces of each photo, and reports on each as soon as it is done, in any order.
  ///
  /// A file that cannot be read is an outcome, and leaves what was stored for it as it was. The call throws only for
  /// what would fail every file, such as a missing model or a full disk.
  /// - Parameters:
  ///   - files: The photos.
  ///   - previewSide: Asks for a JPEG of each decoded photo, with a long side of at most this many pixels.
  ///   - receive: Called once for each file, one at a time.
  public func insertOrUpdatePhotos(
    _ files: [MediaFile], previewSide: Int? = nil, receive: (Outcome) async throws -> Void
  )
    async throws
  {
    // More files than workers are in progress, so that no worker idles while a result is stored.
    try await forEachConcurrently(files, width: workers.threadCount * 2 + 1) { [self] file in
      try await insert(file, previewSide: previewSide)
    } receive: {
      try await receive($0)
    }
  }

  /// Stores faces that were found elsewhere, such as in a decode that several analyses share, or the known vectors of a
  /// test.
  @discardableResult
  package func insertFaces(_ assets: [(id: String, version: String, faces: [FoundFace])]) async throws -> [[Face]] {
    let model = finder.models.name
    return try await change { records in
      try assets.map { try records.replaceFaces(inAsset: $0.id, fingerprint: $0.version, model: model, with: $0.faces) }
    }
  }

  /// Finds and stores the faces of one file. It is decoded only if it is new or has changed.
  private func insert(_ file: MediaFile, previewSide: Int?) async throws -> Outcome {
    var wasAnalyzed = false
    var preview: [UInt8]?
    let faces = try await processing {
      try await AssetFailure.catching(file) {
        let fingerprint = try await WorkerPool.files.run { try file.fingerprint() }
        if let known = try await storedFaces(in: [(file.id, fingerprint)])[0], !known.isFromEarlierSearch {
          return known.faces
        }
        let found = try await analyze(file, previewSide: previewSide)
        wasAnalyzed = true
        preview = found.preview
        return try await change { [model = finder.models.name] records in
          let stored = try records.replaceFaces(
            inAsset: file.id, fingerprint: fingerprint, model: model, with: found.faces)
          try records.setTaken(found.taken, ofAsset: file.id)
          return stored
        }
      }
    }
    return Outcome(assetID: .init(file.id), faces: faces, wasAnalyzed: wasAnalyzed, preview: preview)
  }

  private func analyze(_ file: MediaFile, previewSide: Int?) async throws -> (
    faces: [FoundFace], taken: LocalTime?, preview: [UInt8]?
  ) {
    try await workers.runCancellable { [finder] cancellation in
      try Photo.open(file.location, cancellation: cancellation) { photo in
        let decoded = try DecodedPhoto(photo)
        let faces = try finder.faces(in: decoded, cancellation: cancellation)
        let preview = try previewSide.map { try decoded.working.limited(toLongSide: max($0, 1)).jpeg() }
        return (faces, photo.exif.taken, preview)
      }
    }
  }

  /// Unwraps the results, or throws one error that names every failure.
  static func successes(_ results: [Result<[Face], AssetFailure>]) throws -> [[Face]] {
    let failures = results.compactMap { if case .failure(let failure) = $0 { failure.description } else { nil } }
    guard failures.isEmpty else {
      throw MediaIntelligenceError.mediaProcessing(reason: failures.joined(separator: "; "))
    }
    return try results.map { try $0.get() }
  }
}
