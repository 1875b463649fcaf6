import Basics
import Catalog
import Decisions
import MediaAnalysis
import Model

/// Finds the likely mistakes within one person's group.
struct Reviewer: Sendable {
  let analyzer: FaceGroupAnalyzer
  let catalog: Catalog

  /// Returns a person's faces with the most doubtful first. Faces from before their birth come first, and confirmed
  /// ones last.
  func leastCertainFirst(_ person: PersonID) async throws -> [FaceID] {
    let faces = try await faces(of: person)
    let born = try await catalog.read { try $0.people.person(person)?.born }
    let values = try await analyzer.typicality(of: faces.map { $0.id.inAnalyzer })
    func certainty(of face: LocatedFace) -> Float {
      let standing: Float = face.status == .confirmed ? 2 : face.isFromBefore(born) ? -2 : 0
      return standing + (values[face.id.inAnalyzer] ?? 1)
    }
    return faces.sorted(on: certainty).map(\.id)
  }

  /// Suggests how to split a person's faces. The first part stays with the person, and holds every confirmed face or,
  /// if there are none, the cover.
  func split(_ person: PersonID) async throws -> [[FaceID]] {
    let faces = try await faces(of: person)
    let cover = try await catalog.read { try $0.people.person(person)?.cover }
    var parts = try await analyzer.suggestedSplit(of: faces.map { $0.id.inAnalyzer }).map { $0.map(FaceID.init) }
    let confirmed = Set(faces.filter { $0.status == .confirmed }.map(\.id))
    func claim(_ index: Int) -> Int {
      parts[index].count(where: confirmed.contains) * 2 + (parts[index].contains { $0 == cover } ? 1 : 0)
    }
    guard let staying = parts.indices.max(on: claim) else { return [] }
    let own = parts.remove(at: staying)
    return [own + parts.joined().filter(confirmed.contains)]
      + parts.map { $0.filter { !confirmed.contains($0) } }.filter { !$0.isEmpty }
  }

  private func faces(of person: PersonID) async throws -> [LocatedFace] {
    try await catalog.read { try $0.faces.faces(of: person) }.sorted(on: \.id)
  }
}
