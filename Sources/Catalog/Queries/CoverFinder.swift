import Basics
import Database
import Metadata
import Model

/// Chooses the picture that stands for a place, a trip or a month. It is always `Query.fitToShow`.
struct CoverFinder {
  /// The expression for `item.merit`: a favourite comes before any stars, and what is put away or discarded is below 0.
  static let merit: SQL = """
    CASE WHEN item.discarded OR item.visibility THEN -1
      WHEN \(sql: PickIndex.status) = \(Pick.favourite) THEN \(PickChange.stars.upperBound + 1)
      ELSE coalesce(\(sql: PickIndex.rating), 0) END
    """

  /// A cover is looked for among the first few items, and among more only if none of those is fit to show.
  private static let candidateCounts = [8, 200, 20_000]
  /// A photo without people is looked for among this many, so that a home town full of portraits is not read whole.
  private static let mostSearchedForViews = 1000

  /// Photos with a position are surely from there. Of those, the sharpest is taken.
  static let usualPreference: SQL = "map_x IS NULL, sharpness DESC, id"

  let connection: Connection

  /// Returns a cover for each condition on `item`, or nil where no item is fit to be one.
  /// - Parameter preference: The terms of an `ORDER BY` that decide between the first few of equal merit.
  func covers(where conditions: [SQL], preferring preference: SQL = usualPreference) throws -> [ItemID?] {
    var covers = [ItemID?](repeating: nil, count: conditions.count)
    var open = Array(conditions.indices)
    for limit in Self.candidateCounts where !open.isEmpty {
      let candidates: [[ItemID]] = try open.map { index in
        try connection.values(
          """
          SELECT id FROM item WHERE id IN (SELECT id FROM item WHERE \(sql: conditions[index]) AND merit >= 0
            ORDER BY merit DESC, taken DESC LIMIT \(limit))
          ORDER BY merit DESC, stack_rank > 0, sharpness < \(PictureQuality.blurred) IS TRUE, \(sql: preference)
          """)
      }
      let fit = try fitToShow(among: candidates.flatMap { $0 })
      for (index, own) in zip(open, candidates) { covers[index] = own.first(where: fit.contains) }
      open = zip(open, candidates).filter { covers[$0] == nil && $1.count == limit }.map(\.0)
    }
    return covers
  }

  /// Returns a cover for each of some places. A photo without people is preferred to any portrait, however well rated.
  /// - Parameter scopes: For each place, the conditions on `item` to try in turn. Only the last ones may be slow.
  func covers(ofPlaces scopes: [[SQL]]) throws -> [ItemID?] {
    let withoutPeople = scopes.map { $0.map(Self.withoutPeople) }
    var found = [ItemID?](repeating: nil, count: scopes.count)
    for turn in 0..<2 * (scopes.map(\.count).max() ?? 0) {
      let open = found.indices.filter { found[$0] == nil && turn < 2 * scopes[$0].count }
      let latest = try covers(where: open.map { (withoutPeople[$0] + scopes[$0])[turn] })
      for (index, cover) in zip(open, latest) { found[index] = cover }
    }
    return found
  }

  private static func withoutPeople(_ condition: SQL) -> SQL {
    """
    item.id IN (SELECT id FROM item WHERE \(sql: condition) AND merit >= 0 LIMIT \(mostSearchedForViews))
      AND NOT EXISTS (SELECT 1 FROM face WHERE face.item = item.id AND +prominence > \(Prominence.background))
    """
  }

  func fitToShow(among items: [ItemID]) throws -> Set<ItemID> {
    // The condition for screenshots reads every folder, and most days have no memories to check.
    guard !items.isEmpty else { return [] }
    let translator = QueryTranslator(connection: connection, isPerFile: false, hits: [:])
    let condition = try translator.condition(for: .all([.items(items, title: ""), .fitToShow]))
    return Set(try connection.values("SELECT id FROM item WHERE \(sql: condition)"))
  }
}
