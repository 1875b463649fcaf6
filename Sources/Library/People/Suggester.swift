import Basics
import Catalog
import Foundation
import MediaAnalysis
import Model

/// Finds the groups that are most likely to be a person.
struct Suggester {
  /// This many groups get a close comparison, besides as many as are asked for and as were refused.
  private static let shortlistLength = 80
  /// So many of the faces that a person gained last are always among their examples.
  private static let latestCount = 25
  /// A rival whose logarithm of the odds is lower than this takes nothing from the person's chance.
  private static let negligibleRival = -5.0
  /// What is added to the logarithm of the odds for a group that is never the subject of a picture. Crowds and
  /// backgrounds hold so many faces that most likenesses there are chance.
  private static let forBystanders = -3.5

  private let roster: Roster
  private let comparer: FaceComparer
  private let background: Background

  init(_ roster: Roster, _ comparer: FaceComparer) {
    self.roster = roster
    self.comparer = comparer
    background = Background(roster, comparer)
  }

  /// Returns at most `limit` suggestions for each of these people, the likeliest first.
  func suggestions(for people: [Int], limit: Int) throws -> [[Suggestion]] {
    let portraits = people.map { person in
      let faces = roster.members[person]
      let accepted = faces.filter { [.inherited, .checked].contains(roster.faces[$0].standing) }
      let latest = accepted.sorted { (face: Int) in roster.faces[face].anchor?.rawValue ?? 0 }.suffix(Self.latestCount)
      return comparer.portrait(
        of: faces, latest: Array(latest), checked: accepted.filter { roster.faces[$0].standing == .checked })
    }
    let mostRefused = people.map { Set((roster.refused[$0] ?? []).map { roster.groupOfFace[$0] }).count }.max() ?? 0
    let length = Self.shortlistLength + min(limit, roster.groups.count) + mostRefused
    let shortlists = try comparer.groups(near: portraits, limit: length)
    return people.indices.map { Array(rank(shortlists[$0], for: people[$0], portraits[$0]).prefix(limit)) }
  }

  private func rank(_ shortlist: [Int], for person: Int, _ portrait: FaceComparer.Portrait) -> [Suggestion] {
    let circumstances = Circumstances(of: person, in: roster, background, comparer)
    let refused = comparer.portrait(of: (roster.refused[person] ?? []).sorted())
    let groups = (shortlist + circumstances.leads).unique.filter { roster.mayOffer($0, for: person) }
    return groups.map { group in
      let likeness = comparer.likeness(of: group, to: portrait)
      let byLooks = comparer.logOdds(
        of: group, being: person, likeness: likeness, refused: comparer.likeness(of: group, toNearestIn: refused))
      let evidence = circumstances.evidence(for: group)
      let isBystander = roster.members[group].allSatisfy { roster.faces[$0].prominence != .foreground }
      let prior = isBystander ? Self.forBystanders : 0
      let asBaby = circumstances.babies[group]
      let odds = exp(evidence.reduce(byLooks + prior) { $0 + $1.weight }) + (asBaby ?? 0)
      let signs = evidence.compactMap(\.sign).map { $0 == .rightAge && asBaby != nil ? .baby : $0 }
      return Suggestion(
        person: roster.groups[person], group: roster.groups[group],
        faces: roster.members[group].map { roster.faces[$0] }.sorted { $0.quality > $1.quality }.map(\.id),
        similarity: Double(min(likeness, 1)),
        chance: odds / (1 + odds + exp(prior) * rivalOdds(of: group, against: person)),
        signs: signs)
    }.sorted { ($0.chance, $1.group) > ($1.chance, $0.group) }
  }

  /// Returns the odds that a group is some other named person. One that looks like two siblings can be only one of them.
  private func rivalOdds(of group: Int, against person: Int) -> Double {
    roster.named.reduce(0) { sum, rival in
      let logOdds = comparer.logOdds(of: group, being: rival, likeness: comparer.likeness(of: group, toGroup: rival))
      let counts = rival != person && logOdds > Self.negligibleRival && roster.mayOffer(group, for: rival)
      return counts ? sum + exp(logOdds) : sum
    }
  }
}
