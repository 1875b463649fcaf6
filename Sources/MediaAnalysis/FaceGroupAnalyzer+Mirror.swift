import Platform

/// What a client needs to keep an index of its own in step with the analyzer.
extension FaceGroupAnalyzer {
  package struct Placements: Sendable {
    package let revision: Int
    package let entities: [(face: String, entity: String)]
  }

  /// Changes when the store is replaced, which voids every earlier revision. Nil while there is no store.
  package func storeIdentity() async throws -> String? {
    guard try await WorkerPool.files.run({ [store] in FileSystem.exists(store.path) }) else { return nil }
    return try await store.read { try $0.value("SELECT identity FROM state") }
  }

  /// The faces that an update has placed since `revision`.
  package func placements(since revision: Int) async throws -> Placements {
    try await fetch { records in
      Placements(
        revision: try records.connection.count("SELECT revision FROM state"),
        entities: try records.connection.rows(
          "SELECT id, entity FROM placement JOIN face ON face.key = placement.face WHERE revision > \(revision)"
        ) { ($0.next(), $0.next()) })
    }
  }

  package func assetCount() async throws -> Int {
    try await fetch { try $0.connection.count("SELECT count(*) FROM asset") }
  }

  /// Changes with the models, whose faces must then be found again.
  package var modelName: String { finder.models.name }

  package func checkIntegrity() async throws { try await store.checkIntegrity() }
  package func unloadModels() async {
    try? await WorkerPool.files.run { [finder] in
      finder.unloadModels()
      Memory.giveBack()
    }
  }

  package func close() async { await store.close() }
}
