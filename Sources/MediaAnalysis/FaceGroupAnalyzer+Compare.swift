import Platform

/// The interface for a client that keeps its own list of who is who, and wants to know who else may be them.
extension FaceGroupAnalyzer {
  /// Every stored vector, in memory.
  package struct Vectors: Sendable {
    let table: FaceTable
    /// The position of each face in the table, by its ID.
    let positions: [String: Int]
  }

  /// Comparing has its own thread, so that it does not wait behind a grouping.
  private static let comparingThread = WorkerPool(name: "comparing", threads: 1)

  package func vectors() async throws -> Vectors {
    let models = finder.models
    let vectors = try await fetch { records in
      let table = try records.looks(models: models)
      return Vectors(
        table: table, positions: Dictionary(zip(table.entries.map(\.id), table.entries.indices)) { first, _ in first })
    }
    loadedVectors.add(vectors.table.count, ordering: .relaxed)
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
