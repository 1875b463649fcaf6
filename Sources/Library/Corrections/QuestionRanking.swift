import Basics
import Catalog
import MediaAnalysis
import Model

/// Orders the pairs of groups that may be one person, with the questions most worth the user's time first.
struct QuestionRanking {
  /// Every question of one kind comes before any of the next.
  enum Kind: Int { case aboutTheNamed, aboutTheUnnamed, aboutTwoStrangers }

  struct Pair {
    /// The one of the two who has a name, or else the one who is not a stranger.
    let person: Person
    let candidate: Person
    let similarity: Double
    /// The odds that the two are the same person.
    var odds: Double
    /// The sum of the odds that the candidate is some other named person.
    var rivalOdds = 0.0

    var chance: Double { odds / (1 + odds + rivalOdds) }
    var kind: Kind { person.name != nil ? .aboutTheNamed : person.isStranger ? .aboutTwoStrangers : .aboutTheUnnamed }
    /// How many photos and videos a yes can be expected to add to the person.
    var worth: Double { chance * Double(candidate.photos + candidate.videos) }
    var isUseful: Bool { kind != .aboutTwoStrangers && worth >= QuestionRanking.leastWorth }
  }

  /// A question that is worth less than this is a long shot. Fifty such answers add less than one photo.
  private static let leastWorth = 0.02
  /// The factor on the odds for a bystander. Crowds and backgrounds hold so many faces that most likenesses there are
  /// chance.
  private static let factorForBystanders = 0.1
  /// The factor on the odds for a named person. A face in the library more often belongs to someone named than to
  /// someone new.
  private static let factorForTheNamed = 4.0
  /// Likelihoods are capped at this, so that the odds stay finite.
  private static let highestLikelihood = 0.99

  let tables: CatalogTables

  func rank(_ suggestions: [FaceGroupAnalyzer.MergeSuggestion], without settled: Set<Set<PersonID>>) throws -> [Pair] {
    let ids = suggestions.flatMap { [PersonID($0.larger), PersonID($0.smaller)] }.unique
    let people = Dictionary(uniqueKeysWithValues: try ids.map { ($0, try tables.people.person($0)) })
    var seen = settled
    var pairs: [Pair] = []
    for suggestion in suggestions {
      let two = [suggestion.larger, suggestion.smaller].compactMap { people[PersonID($0)] ?? nil }.sorted(
        on: Self.precedence)
      guard two.count == 2, try mayAsk(whether: two[1], is: two[0]), seen.insert(Set(two.map(\.id))).inserted else {
        continue
      }
      let likelihood = min(Double(suggestion.likelihood), Self.highestLikelihood)
      let isBystander = try two[1].isStranger && !tables.people.isEverInForeground(two[1].id)
      let factor = isBystander ? Self.factorForBystanders : two[0].name != nil ? Self.factorForTheNamed : 1
      let odds = likelihood / (1 - likelihood) * factor
      pairs.append(Pair(person: two[0], candidate: two[1], similarity: Double(suggestion.similarity), odds: odds))
    }
    return withRivals(pairs).sorted { ($0.kind.rawValue, -$0.worth) < ($1.kind.rawValue, -$1.worth) }
  }

  private static func precedence(of person: Person) -> Int { person.name != nil ? 0 : person.isStranger ? 2 : 1 }

  private func mayAsk(whether candidate: Person, is person: Person) throws -> Bool {
    guard person.id != candidate.id, !person.isHidden, !candidate.isHidden else { return false }
    guard candidate.name == nil || candidate.name?.folded == person.name?.folded else { return false }
    return try !isOnlySeen(candidate, before: person.born) && !isOnlySeen(person, before: candidate.born)
  }

  private func isOnlySeen(_ person: Person, before birth: BirthDate?) throws -> Bool {
    guard birth != nil else { return false }
    return try tables.faces.faces(of: person.id).allSatisfy { $0.isFromBefore(birth) }
  }

  /// Sets each pair's `rivalOdds`. A group that looks like two siblings can be only one of them.
  private func withRivals(_ pairs: [Pair]) -> [Pair] {
    let named = pairs.filter { $0.kind == .aboutTheNamed }
    let totals = Dictionary(named.map { ($0.candidate.id, $0.odds) }, uniquingKeysWith: +)
    return pairs.map { pair in
      var pair = pair
      if pair.kind == .aboutTheNamed { pair.rivalOdds = (totals[pair.candidate.id] ?? pair.odds) - pair.odds }
      return pair
    }
  }
}
