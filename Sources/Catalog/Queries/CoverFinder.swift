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

  func fitToShow(among items: [ItemID]) throws -> Set<ItemID> {
    // The condition for screenshots reads every folder, and most days have no memories to check.
    guard !items.isEmpty else { return [] }
    let translator = QueryTranslator(connection: connection, isPerFile: false, hits: [:])
    let condition = try translator.condition(for: .all([.items(items, title: ""), .fitToShow]))
    return Set(try connection.values("SELECT id FROM item WHERE \(sql: condition)"))
  }
}
