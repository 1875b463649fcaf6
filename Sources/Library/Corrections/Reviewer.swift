import Basics
import MediaAnalysis
import Model
import Synchronization

/// Finds what is worth the user's attention: questions, doubtful faces, and mixed groups.
final class Reviewer: Sendable {
  private let analyzer: FaceGroupAnalyzer
  private let catalog: Catalog
  private let decisions: DecisionStore
  private let lastSuggestions = Mutex<(stamp: String, merges: [FaceGroupAnalyzer.MergeSuggestion])?>(nil)

  init(analyzer: FaceGroupAnalyzer, catalog: Catalog, decisions: DecisionStore) {
    self.analyzer = analyzer
    self.catalog = catalog
    self.decisions = decisions
  }

  /// Those that settle the most faces first. None that was answered, and none about the hidden.
  func questions(limit: Int) async throws -> [Question] {
    let suggestions = try await suggestedMerges()
    let (apart, rejections) = try await decisions.read {
      (try $0.apartPairs(), try $0.allRejections())
    }
    return try await catalog.read { tables in
      var settled = Set(apart.map { Set([$0.one, $0.other]) })
      for rejection in rejections {
        let owners = try tables.faces.people(at: rejection.anchor)
        settled.formUnion(owners.map { [$0, rejection.person] })
      }
      var questions: [Question] = []
      for suggestion in suggestions where questions.count < limit {
        var pair = try [suggestion.larger, suggestion.smaller].compactMap {
          try tables.people.person(PersonID($0))
        }
        guard pair.count == 2, pair[0].id != pair[1].id, !pair.contains(where: \.isHidden),
          settled.insert(Set(pair.map(\.id))).inserted
        else { continue }
        if pair[0].name == nil && pair[1].name != nil { pair.reverse() }
        questions += try tables.faces.shown([pair[1].cover]).map {
          Question(person: pair[0], candidate: pair[1], face: $0)
        }
      }
      return questions
    }
  }

  /// Faces from before the person's birth come first, and confirmed ones last.
  func leastCertainFirst(_ person: PersonID) async throws -> [FaceID] {
    let faces = try await faces(of: person)
    let born = try await catalog.read { try $0.people.person(person)?.born }
    let values = try await analyzer.typicality(of: faces.map { $0.id.inAnalyzer })
    func certainty(of face: CatalogFace) -> Float {
      let standing: Float = face.status == .confirmed ? 2 : face.isFromBefore(born) ? -2 : 0
      return standing + (values[face.id.inAnalyzer] ?? 1)
    }
    return faces.sorted(on: certainty).map(\.id)
  }

  /// The first part stays the person. It holds every confirmed face, or failing those the cover.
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

  private func faces(of person: PersonID) async throws -> [CatalogFace] {
    try await catalog.read { try $0.faces.faces(of: person) }.sorted(on: \.id)
  }

  /// They take every vector to work out, so they are kept until a face comes, goes or moves.
  private func suggestedMerges() async throws -> [FaceGroupAnalyzer.MergeSuggestion] {
    let stamp = try await analyzer.contentStamp()
    if let last = lastSuggestions.withLock({ $0 }), last.stamp == stamp { return last.merges }
    let merges = try await analyzer.suggestedMerges()
    lastSuggestions.withLock { $0 = (stamp, merges) }
    return merges
  }
}
