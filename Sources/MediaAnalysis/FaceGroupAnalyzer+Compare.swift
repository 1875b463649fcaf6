import Platform

/// The interface for a client that keeps its own list of who is who, and wants to know who else may be them.
extension FaceGroupAnalyzer {
  /// Every stored vector, in memory.
  package struct Vectors: Sendable {
    let table: FaceTable
    /// The position of each face in the table, by its ID.
    let positions: [String: Int]
    let stamp: String
  }

  /// Comparing has its own thread, so that it does not wait behind a grouping.
  private static let comparingThread = WorkerPool(name: "comparing", threads: 1)

  /// The vectors stay in memory for this long after they were read, since one comparison is often followed by more.
  private static let lifeOfVectors = Duration.seconds(60)

  package func vectors() async throws -> Vectors {
    let models = finder.models
    let stamp = try await fetch { try $0.faceStamp() }
    if let kept = keptVectors.withLock({ $0 }), kept.stamp == stamp { return kept }
    let vectors = try await fetch { records in
      let table = try records.looks(models: models)
      let positions = Dictionary(zip(table.entries.map(\.id), table.entries.indices)) { first, _ in first }
      return Vectors(table: table, positions: positions, stamp: try records.faceStamp())
    }
    loadedVectors.add(vectors.table.count, ordering: .relaxed)
    keptVectors.withLock { $0 = vectors }
    Task { [weak self, stamp = vectors.stamp] in
      try await Task.sleep(for: Self.lifeOfVectors)
      self?.keptVectors.withLock { if $0?.stamp == stamp { $0 = nil } }
    }
    return vectors
  }

  /// Runs `body`, which may block, with a comparer of these faces.
  /// - Parameter groups: Each group as positions in `faces`.
  package func compare<Value: Sendable>(
    _ faces: [Face.ID], in groups: [[Int]], by vectors: Vectors,
    _ body: @escaping @Sendable (FaceComparer) throws -> Value
  ) async throws -> Value {
    try await compute(on: Self.comparingThread) {
      try body(FaceComparer(vectors, faces: faces, groups: groups, thresholds: $0, search: $1))
    }
  }
}
