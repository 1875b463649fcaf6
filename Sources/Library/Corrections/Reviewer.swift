import Basics
import Database
import MediaAnalysis
import Model

/// Finds what is worth the user's attention: questions, doubtful faces, and mixed groups.
struct Reviewer {
  let stores: Stores

  /// Those that settle the most faces first. None that was answered, and none about the hidden.
  func questions(limit: Int) async throws -> [Question] {
    let suggestions = try await stores.faces.suggestedMerges()
    let (apart, rejections) = try await stores.names.read {
      (try DecisionRecords($0).apartPairs(), try DecisionRecords($0).rejections())
    }
    return try await stores.catalog.read { connection in
      var settled = Set(apart.map { Set([$0.one, $0.other]) })
      for rejection in rejections {
        let owners: [String] = try connection.values(
          "SELECT person FROM face WHERE anchor = \(rejection.anchor) AND +person IS NOT NULL")
        settled.formUnion(owners.map { [$0, rejection.person] })
      }
      var questions: [Question] = []
      for suggestion in suggestions where questions.count < limit {
        var pair = try [suggestion.larger, suggestion.smaller].compactMap {
          try PeopleIndex(connection).person($0.rawValue)
        }
        guard pair.count == 2, pair[0].id != pair[1].id, !pair.contains(where: \.isHidden),
          settled.insert(Set(pair.map(\.id))).inserted
        else { continue }
        if pair[0].name == nil && pair[1].name != nil { pair.reverse() }
        questions += try FaceIndex(connection).shown([pair[1].cover]).map {
          Question(person: pair[0], candidate: pair[1], face: $0)
        }
      }
      return questions
    }
  }

  /// Confirmed faces come last.
  func leastCertainFirst(_ person: String) async throws -> [String] {
    let faces = try await faces(of: person)
    let values = try await stores.faces.typicality(of: faces.map { .init($0.id) })
    return faces.sorted { (face: Member) in (face.isConfirmed ? 2 : 0) + (values[.init(face.id)] ?? 1) }.map(\.id)
  }

  /// The first part stays the person. It holds every confirmed face, or failing those the cover.
  func split(_ person: String) async throws -> [[String]] {
    let faces = try await faces(of: person)
    let cover = try await stores.catalog.read { try PeopleIndex($0).person(person)?.cover }
    var parts = try await stores.faces.suggestedSplit(of: faces.map { .init($0.id) }).map { $0.map(\.rawValue) }
    let confirmed = Set(faces.filter(\.isConfirmed).map(\.id))
    func claim(_ index: Int) -> Int {
      parts[index].count(where: confirmed.contains) * 2 + (parts[index].contains { $0 == cover } ? 1 : 0)
    }
    guard let staying = parts.indices.max(on: claim) else { return [] }
    let own = parts.remove(at: staying)
    return [own + parts.joined().filter(confirmed.contains)]
      + parts.map { $0.filter { !confirmed.contains($0) } }.filter { !$0.isEmpty }
  }

  private typealias Member = (id: String, isConfirmed: Bool)

  private func faces(of person: String) async throws -> [Member] {
    try await stores.catalog.read {
      try $0.rows("SELECT id, status IS 'confirmed' FROM face WHERE person = \(person) ORDER BY id") {
        ($0.next(), $0.next())
      }
    }
  }
}
