import Basics
import Database
import Model

/// What a timeline says about its months and days.
extension ListingIndex {
  /// Returns the main places of each of these sections' periods. A guess is not named.
  package func places(in periods: [LocalTime]) throws -> [LocalTime: [String]] {
    guard let first = periods.min(), let last = periods.max() else { return [:] }
    let unit = LocalTime.unit(of: listing.precision)
    let stops: [(period: LocalTime, place: Int, items: Int)] = try connection.rows(
      """
      SELECT taken / \(unit) * \(unit) AS period, own_place, count(*) AS items FROM item
      WHERE taken >= \(first) AND taken < \(last.digits + unit) AND own_place IS NOT NULL AND taken > 0
        AND \(sql: condition(perFile: false)) GROUP BY period, own_place ORDER BY min(taken)
      """
    ) { try ($0["period"], $0["own_place"], $0["items"]) }
    let localities = try PlaceIndex(connection).localities(of: stops.map(\.place).unique)
    return Dictionary(grouping: stops, by: \.period).mapValues { own in
      Itinerary(stops: own.compactMap { stop in localities[stop.place].map { ($0, stop.items) } }).highlights
    }
  }

  /// Returns a cover for each of these sections' periods, in the same order.
  package func covers(of periods: [LocalTime]) throws -> [ItemID?] {
    let (unit, condition) = (LocalTime.unit(of: listing.precision), try condition(perFile: false))
    return try CoverFinder(connection: connection).covers(
      where: periods.map { "taken >= \($0) AND taken < \($0.digits + unit) AND \(sql: condition)" })
  }
}
