import Analyses
import Basics
import Indexing
import MediaAnalysis
import Model

/// Makes the sheets of Review and of a person's page, and the lists that commands print instead.
///
/// It goes by the catalog, which shows a decision at once, so the next sheet never waits for a grouping.
struct SheetMaker: Sendable {
  let analyzer: FaceGroupAnalyzer
  let stores: Stores

  func suggestions(for person: PersonID, limit: Int) async throws -> [Suggestion] {
    try await compare { roster, comparer in
      guard let group = roster.numbers[person] else { return [] }
      return try Suggester(roster, comparer).suggestions(for: [group], limit: limit)[0]
    }.value
  }

  /// Returns the entries of Review's sheets of suggestions. Useful ones come first, and then those about named people.
  func questions() async throws -> [Suggestion] {
    try await compare { roster, comparer in
      let suggester = Suggester(roster, comparer)
      let ordered = try Self.rounds(in: roster).flatMap { people in
        try suggester.suggestions(for: people, limit: Sheet.size).joined().sorted { (suggestion: Suggestion) in
          -suggestion.chance * Double(suggestion.faces.count)
        }
      }
      var seen: Set<Set<PersonID>> = []
      return (ordered.filter(\.isUseful) + ordered.filter { !$0.isUseful }).filter {
        seen.insert([$0.person, $0.group]).inserted
      }
    }.value
  }

  func sheet(about topic: Sheet.Topic) async throws -> Sheet? {
    try await sheet { roster, comparer in
      let people = topic.people.compactMap { roster.numbers[$0] }
      guard people.count == topic.people.count else { return nil }
      let doubts = Doubts(roster: roster, comparer: comparer)
      return switch topic {
      case .more:
        SheetDraft(more: try Suggester(roster, comparer).suggestions(for: people, limit: Sheet.size)[0], in: roster)
      case .joined: SheetDraft(topic, doubts: doubts.joined(people[0]))
      case .between: SheetDraft(topic, doubts: doubts.between(people[0], people[1]))
      }
    }
  }

  /// Returns the worthwhile sheet with the most to gain, about a named person if there is one. If none is worthwhile,
  /// it returns the best of the rest.
  func nextSheet(without skipped: Set<Sheet.Topic>) async throws -> Sheet? {
    try await sheet { roster, comparer in
      let suggester = Suggester(roster, comparer)
      let doubts = Doubts(roster: roster, comparer: comparer)
      var fallback: SheetDraft?
      for (round, people) in Self.rounds(in: roster).enumerated() {
        var drafts = try suggester.suggestions(for: people, limit: Sheet.size).map { SheetDraft(more: $0, in: roster) }
        if round == 0 {
          drafts += people.map { SheetDraft(.joined(roster.groups[$0]), doubts: doubts.joined($0)) }
          drafts += doubts.lookAlikes.map {
            SheetDraft(.between(roster.groups[$0], roster.groups[$1]), doubts: doubts.between($0, $1))
          }
        }
        let open = drafts.compactMap { $0 }.filter { !skipped.contains($0.topic) }
        if let best = open.filter(\.isWorthwhile).max(on: \.gain) { return best }
        fallback = fallback ?? open.max(on: \.gain)
      }
      return fallback
    }
  }

  /// Returns the people whom Review asks about: first those with a name, and then the unnamed who are often seen.
  private static func rounds(in roster: Roster) -> [[Int]] {
    [roster.shownNamed, roster.oftenSeenUnnamed]
  }

  private func sheet(_ choose: @escaping @Sendable (Roster, FaceComparer) throws -> SheetDraft?) async throws -> Sheet?
  {
    let (roster, draft) = try await compare { roster, comparer in
      var draft = try choose(roster, comparer)
      draft?.chooseReferences(in: roster, comparer)
      return draft
    }
    return try await stores.catalog.read { try draft?.sheet(in: roster, from: $0) }
  }

  private func compare<Value: Sendable>(_ body: @escaping @Sendable (Roster, FaceComparer) throws -> Value) async throws
    -> (roster: Roster, value: Value)
  {
    async let vectors = analyzer.vectors()
    let roster = try await Roster(of: stores)
    let faces = roster.faces.map(\.id.inAnalyzer)
    return (roster, try await analyzer.compare(faces, in: roster.members, by: vectors) { try body(roster, $0) })
  }
}
