import MediaAnalysis
import Model
import Platform

/// Has the analyzer group the faces under the user's decisions, and copies the result into the catalog.
package struct Regrouper: Sendable {
  private typealias Constraints = FaceGroupAnalyzer.Constraints
  private static let datesPerBatch = 5000

  package let analyzer: FaceGroupAnalyzer
  package let stores: Stores

  package init(analyzer: FaceGroupAnalyzer, stores: Stores) {
    self.analyzer = analyzer
    self.stores = stores
  }

  /// Updates the grouping. It costs only a few small reads if nothing that the grouping depends on has changed.
  package func run() async throws {
    // Forgotten faces are already hidden. If another process's read blocks the erasure, the next run does it.
    try? await LockWait.givingUp { try await FaceEraser(analyzer: analyzer, catalog: stores.catalog).eraseForgotten() }
    try await DrawnFaces(analyzer: analyzer, catalog: stores.catalog).update()
    repeat {
      try Task.checkCancellation()
      let stamp = try await stores.catalog.read { try $0.faces.isEmpty() ? nil : $0.stamps.constraintsStamp() }
      guard let stamp else { return }
      try await sendDates()
      _ = try await analyzer.update(label: stamp, constraints: constraints)
    } while try await !stores.mirror.copyGrouping(from: analyzer)
  }

  private func sendDates() async throws {
    while case let batch = try await stores.catalog.read({ try $0.unsentDates.first(Self.datesPerBatch) }),
      let last = batch.last
    {
      try await analyzer.setDates(batch.map { ($0.asset.id.rawValue, $0.recorded) })
      try await stores.catalog.write { try $0.unsentDates.remove(through: last) }
    }
  }

  /// Turns the user's decisions into constraints for the grouping. The analyzer gets only IDs, and never a name.
  private func constraints() async throws -> (Constraints, label: String) {
    let (stamp, faces) = try await stores.catalog.read { (try $0.stamps.constraintsStamp(), try $0.faces.anchored()) }
    let (people, rejections) = try await stores.decisions.read { (try $0.allPeople(), try $0.allRejections()) }

    var groups: [PersonID: Constraints.Group] = [:]
    for person in people where person.mergedInto == nil {
      groups[person.id] = Constraints.Group(id: person.id.inAnalyzer, faces: [], attracts: person.name != nil)
      groups[person.id]?.birth = person.born?.start.inYears
    }
    let rejectionsOfAnchor = Dictionary(grouping: rejections, by: \.anchor)
    var constraints = Constraints(reservedIDs: people.filter { $0.mergedInto != nil }.map(\.id.inAnalyzer))
    for face in faces {
      if let person = face.person {
        groups[person]?.faces.append(face.id.inAnalyzer)
      } else if face.status != .rejected {
        constraints.isolatedFaces.append(face.id.inAnalyzer)
      }
      for rejection in rejectionsOfAnchor[face.anchor] ?? [] {
        groups[rejection.person]?.excludedFaces.append(face.id.inAnalyzer)
      }
    }
    constraints.groups = people.compactMap { groups[$0.id] }
    return (constraints, stamp)
  }
}
