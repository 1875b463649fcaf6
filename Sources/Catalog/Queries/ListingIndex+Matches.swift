import Basics
import Database
import Model

/// The parts of a listing that concern the matches of a description.
extension ListingIndex {
  /// Returns the hits of some of the listed items. A hit is not doubtful if the item would be listed without it.
  func hits(of items: [ItemID]) throws -> [ItemID: SceneHit] {
    guard let combinedHit = listing.matches?.combinedHit else { return [:] }
    var hits: [ItemID: SceneHit] = items.reduce(into: [:]) { $0[$1] = combinedHit($1) }
    let doubtful = hits.compactMap { $1.isDoubtful ? $0 : nil }
    guard !doubtful.isEmpty else { return hits }
    let isSure = try queryCondition(perFile: false, among: doubtful, takesDoubtful: false)
    let sure: [ItemID] = try connection.values("SELECT id FROM item WHERE id IN \(list: doubtful) AND \(sql: isSure)")
    for item in sure { hits[item]?.isDoubtful = false }
    return hits
  }

  /// Returns the sure matches and the doubtful ones, each with the best first. Items that match only by another term
  /// end the sure ones, newest first. The sections hold the order, so that no page has to work it out again.
  func sectionsByMatch() throws -> [Listing.Section] {
    let hits: [ItemID: SceneHit]
    var others: [ItemID] = []
    if let unfiltered = try unfilteredHits() {
      hits = unfiltered
    } else {
      let listed: [ItemID] = try connection.values(
        "SELECT id FROM item WHERE \(sql: condition(perFile: false)) ORDER BY +taken DESC, id DESC")
      hits = try self.hits(of: listed)
      others = listed.filter { hits[$0] == nil }
    }
    func ranked(doubtful: Bool) -> [ItemID] {
      hits.compactMap { $1.isDoubtful == doubtful ? (score: $1.score, id: $0) : nil }.sorted(by: >).map(\.id)
    }
    let (sure, doubtful) = (ranked(doubtful: false) + others, ranked(doubtful: true))
    let order = Ranking(sure + doubtful)
    return [
      Listing.Section(.matches(areDoubtful: false, order: order, start: 0), count: sure.count),
      Listing.Section(.matches(areDoubtful: true, order: order, start: sure.count), count: doubtful.count),
    ].filter { $0.count > 0 }
  }

  /// Returns the hits if the listing is a single search by description, whose items need no filtering. Otherwise it
  /// returns nil.
  private func unfilteredHits() throws -> [ItemID: SceneHit]? {
    guard listing.kind == nil, reach == nil, !listing.leavesOutDiscarded, let matches = listing.matches,
      case .scene(let search) = matches.query, var hits = matches.hits[search]
    else { return nil }
    guard isStacked else { return hits }
    var shownStack: ItemID?
    try connection.each("SELECT id, stack FROM item WHERE stack IS NOT NULL ORDER BY stack, stack_rank") { row in
      let id: ItemID = try row["id"]
      let stack: ItemID = try row["stack"]
      guard hits[id] != nil else { return }
      if stack == shownStack { hits[id] = nil }
      shownStack = stack
    }
    return hits
  }
}
