import Database
import MediaAnalysis

/// Copies decisions from `names.sqlite` to the catalog's faces. The caller holds the editing lock.
struct DecisionMirror {
  let stores: Stores

  /// Whether the copy is behind, as after a crash between the two writes, or with a restored or new store.
  var isBehind: Bool {
    get async throws {
      let copied = try await stores.catalog.read { try $0.value("SELECT names_revision FROM state", as: String.self) }
      return try await copied != stores.names.read { try DecisionRecords($0).revision() }
    }
  }

  func catchUp() async throws {
    guard try await isBehind else { return }
    let anchored = try await stores.names.read {
      try $0.values("SELECT content FROM anchor UNION SELECT content FROM mark", as: String.self)
    }
    let pinned = try await stores.catalog.read {
      try $0.values(
        "SELECT content FROM face JOIN item ON item.id = face.item WHERE anchor IS NOT NULL", as: String.self)
    }
    try await copy(contents: Set(anchored + pinned))
  }

  /// After a change to the names that touched only these contents.
  func copy(contents: Set<String>) async throws {
    let anchors = try await anchors(of: contents)
    let (people, revision) = try await stores.names.read {
      (try DecisionRecords($0).people(), try DecisionRecords($0).revision())
    }
    let videos = try await stores.catalog.read { connection in
      try contents.flatMap { try ItemIndex(connection).assets(where: "content = \($0) AND highlights IS NOT NULL") }
    }
    for video in videos { try await VideoResults(stores: stores).recount(video) }
    try await stores.changeCatalog { connection in
      for (content, anchors) in anchors { _ = try FaceIndex(connection).pin(content: content, to: anchors) }
      try PeopleIndex(connection).setDecided(people)
      try connection.run("UPDATE state SET names_revision = \(revision), pins_label = hex(randomblob(8))")
    }
  }

  /// Adds the analyzer's faces to the catalog, each with its decision.
  func add(_ results: [(asset: Asset, faces: [FaceGroupAnalyzer.Face])]) async throws {
    let anchors = try await anchors(of: Set(results.map(\.asset.content)))
    try await stores.changeCatalog { connection in
      let index = FaceIndex(connection)
      for result in results { try index.replaceFaces(of: result.asset.item, with: result.faces) }
      let pinned = try anchors.filter { try !$0.value.isEmpty && index.pin(content: $0.key, to: $0.value) }
      if !pinned.isEmpty { try connection.run("UPDATE state SET pins_label = hex(randomblob(8))") }
    }
  }

  private func anchors(of contents: Set<String>) async throws -> [String: [Anchor]] {
    try await stores.names.read { connection in
      Dictionary(
        uniqueKeysWithValues: try contents.map {
          ($0, try DecisionRecords(connection).anchors(where: "content = \($0)"))
        })
    }
  }
}
