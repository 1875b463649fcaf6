import Basics
import Database
import Model
import Platform

/// A listing with the best first.
extension ListingIndex {
  func bestFirst() throws -> [ItemID] {
    let people = query?.people ?? []
    var faces: [ItemID: Double] = [:]
    try connection.each("SELECT item, max(quality) FROM face WHERE person IN \(list: people) GROUP BY item, person") {
      row in
      let item: ItemID = row.next()
      faces[item, default: 0] += row.next(Double.self) / Double(people.count)
    }
    let contenders = try connection.rows(
      """
      SELECT id, \(sql: PickIndex.rating), \(sql: PickIndex.status), sharpness IS NOT NULL, sharpness, exposure, flatness,
        width, height, iif(date_source < \(DateSource.disk.rawValue), taken, 0), stack, stack_rank
      FROM item WHERE \(sql: condition(perFile: false)) ORDER BY taken, id
      """
    ) { row in
      var contender = Contender(&row)
      if !people.isEmpty { contender.faces = faces[contender.id] ?? 0 }
      return contender
    }
    return BestOrder.sorted(contenders)
  }

  /// Without those that have stopped matching since the ranking was made.
  func rankedIDs() throws -> [ItemID] {
    guard let ranked = listing.ranking?.items else { return try bestFirst() }
    guard query != nil else { return ranked }
    let condition = try queryCondition(perFile: false)
    let matching = Set<ItemID>(try connection.values("SELECT id FROM item WHERE \(sql: condition)"))
    return ranked.filter { matching.contains($0) }
  }

  /// A stack keeps its place in a ranking when another of its photos becomes the best.
  func followingStacks(_ ids: [ItemID]) throws -> [ItemID] {
    guard isStacked, listing.isBestFirst else { return ids }
    let successors: [(ItemID, ItemID)] = try connection.rows(
      """
      SELECT ranked, item.id FROM (SELECT id AS ranked, stack AS ranked_stack FROM item WHERE id IN \(list: ids))
      CROSS JOIN item INDEXED BY item_by_stack ON item.stack = ranked_stack WHERE \(sql: condition(perFile: false))
      """
    ) { ($0.next(), $0.next()) }
    let byID = Dictionary(successors) { first, _ in first }
    return ids.map { byID[$0] ?? $0 }
  }
}

extension Contender {
  fileprivate init(_ row: inout Row) {
    id = row.next()
    standing = Standing(rating: row.next(), pick: Pick(rawValue: row.next()))
    let isMeasured: Bool = row.next()
    let measured = PictureQuality(&row)
    quality = isMeasured ? measured : nil
    size = PixelSize(width: row.next(), height: row.next())
    let taken: LocalTime = row.next()
    time = taken.precision == .second ? taken.secondsAsIfUTC : nil
    stack = row.next()
    rankInStack = row.next()
  }
}
