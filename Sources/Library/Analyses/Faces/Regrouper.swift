import Database
import MediaAnalysis

/// Has the analyzer group the faces under the user's decisions, and copies the result to the catalog.
struct Regrouper {
  private typealias Constraints = FaceGroupAnalyzer.Constraints

  let stores: Stores

  /// Drops the catalog's faces if the analysis they came from is gone or was made by other models.
  /// - Returns: Whether it did.
  @discardableResult
  func dropFacesOfLostAnalysis() async throws -> Bool {
    let current = try await stores.faces.storeIdentity().map { "\($0) \(stores.faces.modelName)" }
    let known = try await stores.catalog.read { try $0.value("SELECT analysis FROM state", as: String.self) }
    guard current != known else { return false }
    try await stores.changeCatalog { connection in
      if known != nil { try connection.script("DELETE FROM face; UPDATE item SET analyzed = 0, highlights = NULL") }
      try connection.run("UPDATE state SET analysis = \(current), placement_revision = 0")
    }
    return known != nil
  }

  /// Costs a few small reads when nothing has changed.
  func run() async throws {
    try await Forgetter(stores: stores).eraseFaces()
    let label = try await stores.catalog.read { try Self.label($0) }
    _ = try await stores.faces.update(label: label, constraints: constraints)
    try await stores.directory.whileEditing { try await copyPlacements() }
  }

  private static func label(_ connection: Connection) throws -> String {
    try connection.value("SELECT pins_label FROM state") ?? ""
  }

  /// The analyzer gets IDs, and never a name.
  private func constraints() async throws -> (Constraints, label: String) {
    let (label, pins) = try await stores.catalog.read { connection in
      let pins: [(face: String, anchor: Int, status: String, person: String?)] = try connection.rows(
        "SELECT id, anchor, status, pinned FROM face WHERE anchor IS NOT NULL"
      ) { ($0.next(), $0.next(), $0.next(), $0.next()) }
      return (try Self.label(connection), pins)
    }
    let (people, rejections) = try await stores.names.read {
      (try DecisionRecords($0).people(), try DecisionRecords($0).rejections())
    }

    var groups = Dictionary(
      uniqueKeysWithValues: people.filter { $0.mergedInto == nil }.map {
        ($0.id, Constraints.Group(id: .init($0.id), faces: [], attracts: $0.name != nil))
      })
    let rejectionsOfAnchor = Dictionary(grouping: rejections, by: \.anchor)
    var constraints = Constraints(reservedIDs: people.filter { $0.mergedInto != nil }.map { .init($0.id) })
    for pin in pins {
      let face = FaceGroupAnalyzer.Face.ID(pin.face)
      if let person = pin.person {
        groups[person]?.faces.append(face)
      } else if pin.status != Anchor.Status.rejected.rawValue {
        constraints.isolatedFaces.append(face)
      }
      for rejection in rejectionsOfAnchor[pin.anchor] ?? [] { groups[rejection.person]?.excludedFaces.append(face) }
    }
    constraints.groups = people.compactMap { groups[$0.id] }
    return (constraints, label)
  }

  private func copyPlacements() async throws {
    let (revision, unplaced) = try await stores.catalog.read {
      (
        try $0.count("SELECT placement_revision FROM state"),
        try $0.values("SELECT id FROM face WHERE entity IS NULL", as: String.self)
      )
    }
    let placements = try await stores.faces.placements(since: revision)
    var entities = placements.entities
    // Faces that reached the catalog after their placement had been reported.
    let late = Set(unplaced).subtracting(entities.lazy.map(\.face))
    for try await face in try stores.faces.fetchFaces(late.map { .init($0) }) {
      if let entity = face.entityID { entities.append((face.id.rawValue, entity.rawValue)) }
    }
    guard placements.revision != revision || !entities.isEmpty else { return }
    try await stores.changeCatalog { [entities] connection in
      for (face, entity) in entities {
        try connection.run("UPDATE face SET entity = \(entity) WHERE id = \(face) AND entity IS NOT \(entity)")
      }
      try connection.run("UPDATE state SET placement_revision = \(placements.revision)")
    }
  }
}
