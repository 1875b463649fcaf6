import Basics
import Catalog
import Decisions
import MediaAnalysis
import Model
import Synchronization

/// Finds what is worth the user's attention: questions, doubtful faces, and mixed groups.
final class Reviewer: Sendable {
  private let analyzer: FaceGroupAnalyzer
  private let catalog: Catalog
  private let decisions: DecisionStore
  private let lastSuggestions = Mutex<
    (stamp: String, named: Set<PersonID>, merges: [FaceGroupAnalyzer.MergeSuggestion])?
  >(nil)

  init(analyzer: FaceGroupAnalyzer, catalog: Catalog, decisions: DecisionStore) {
    self.analyzer = analyzer
    self.catalog = catalog
    self.decisions = decisions
  }

  /// Returns the questions to ask, without any that the user has already answered.
  func queue(limit: Int, withLongShots: Bool) async throws -> QuestionQueue {
    let suggestions = try await suggestedMerges()
    let (apart, rejections) = try await decisions.read { (try $0.apartPairs(), try $0.allRejections()) }
    return try await catalog.read { tables in
      var settled = Set(apart.map { Set([$0.one, $0.other]) })
      for rejection in rejections {
        let owners = try tables.faces.people(at: rejection.anchor)
        settled.formUnion(owners.map { [$0, rejection.person] })
      }
      let pairs = try QuestionRanking(tables: tables).rank(suggestions, without: settled)
      let questions = try pairs.filter { withLongShots || $0.isUseful }.prefix(limit).flatMap { pair in
        try tables.faces.shown([pair.candidate.cover]).map {
          Question(
            person: pair.person, candidate: pair.candidate, face: $0, similarity: pair.similarity,
            isUseful: pair.isUseful)
        }
      }
      return QuestionQueue(questions: questions, longShotCount: pairs.count { !$0.isUseful })
    }
  }

  /// Returns faces that represent a person: the cover, the best faces of the first and last years and of years evenly
  /// between them, and then the best of the rest.
  func sample(of person: PersonID, count: Int) async throws -> [FaceID] {
    try await catalog.read { tables in
      let cover = try tables.people.person(person).map { [$0.cover] } ?? []
      let yearly = try tables.faces.yearly(of: person)
      let spread = [0, 1, 0.5, 0.25, 0.75].compactMap { yearly[safe: Int(($0 * Double(yearly.count - 1)).rounded())] }
      return Array(try (cover + spread + yearly + tables.faces.best(of: person, count: count)).unique.prefix(count))
    }
  }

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

  /// Returns the suggested merges. Computing them reads every vector, so they are cached until a face is added, removed
  /// or moved, or someone gets a name.
  private func suggestedMerges() async throws -> [FaceGroupAnalyzer.MergeSuggestion] {
    let stamp = try await analyzer.contentStamp()
    let named = Set(try await catalog.read { try $0.people.named().map(\.id) })
    if let last = lastSuggestions.withLock({ $0 }), last.stamp == stamp, last.named == named { return last.merges }
    let merges = try await analyzer.suggestedMerges(alsoFor: Set(named.map(\.inAnalyzer)))
    lastSuggestions.withLock { $0 = (stamp, named, merges) }
    return merges
  }
}
