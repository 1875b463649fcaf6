import Basics
import Database
import Foundation
import Model

/// Keeps the guessed places, the visits and the trips up to date.
package struct TravelIndex {
  /// The hemisphere of home is that of most of this many of the latest visits.
  private static let visitsForHemisphere = 200

  private let connection: Connection

  init(_ connection: Connection) { self.connection = connection }

  /// Trips depend on the whole library. While a scan reads files, they are therefore found only when it says so, and
  /// not after every batch.
  package func setReading(_ isReading: Bool) throws {
    try connection.run("UPDATE state SET is_reading = \(isReading) WHERE is_reading <> \(isReading)")
  }

  package func isWaiting() throws -> Bool { try connection.exists("SELECT 1 FROM state WHERE is_reading") }

  func refresh() throws {
    guard try connection.exists("SELECT 1 FROM stale_day"), try !isWaiting() else { return }
    let stale: [LocalTime] = try connection.values(
      "SELECT day * \(LocalTime.unit(of: .day)) FROM stale_day ORDER BY day")
    var stretches: [ClosedRange<CalendarDay>] = []
    for day in stale.map(CalendarDay.init) {
      let start = stretches.last?.upperBound.advanced(by: 1) == day ? stretches.removeLast().lowerBound : day
      stretches.append(start...day)
    }
    var visitsChanged = 0
    for days in stretches {
      try PlaceGuesser(connection: connection).guess(around: days)
      visitsChanged += try renewVisits(in: days.period)
    }
    try connection.run("DELETE FROM stale_day")
    if visitsChanged > 0 { try TripIndex(connection).replaceAll(with: TripFinder(visits()).trips()) }
  }

  /// The expression for the `Visit.cell` of an `item`.
  static let cell: SQL = "((item.map_x >> \(Visit.cellBits) << \(MapPoint.bits)) + (item.map_y >> \(Visit.cellBits)))"

  /// Returns how many visits were removed or added.
  private func renewVisits(in period: ClosedRange<Int>) throws -> Int {
    let isWithin: SQL = "BETWEEN \(period.lowerBound) AND \(period.upperBound)"
    return try connection.run("DELETE FROM visit WHERE first \(sql: isWithin)")
      + connection.run(
        """
        INSERT INTO visit SELECT min(taken), max(taken), \(sql: Self.cell) AS cell, sum(map_x) / count(*),
          sum(map_y) / count(*), coalesce(camera, ''), own_place, count(*)
        FROM item INDEXED BY item_by_date
        WHERE taken \(sql: isWithin) AND recorded IS NOT NULL AND map_x IS NOT NULL
          AND visibility < \(Visibility.hidden)
        GROUP BY \(sql: .calendarDay(of: "taken")), cell, camera, own_place
        """)
  }

  private func visits() throws -> [Visit] {
    try connection.rows("SELECT * FROM visit ORDER BY first, cell, camera, place") { row in
      try Visit(
        first: row["first"], last: row["last"], cell: row["cell"], point: MapPoint(x: row["x"], y: row["y"]),
        camera: row["camera"], place: row["place"], items: row["items"])
    }
  }

  func isHomeInSouth() throws -> Bool {
    let equator = MapPoint(latitude: 0, longitude: 0).y
    let latest: SQL = "SELECT y FROM visit ORDER BY first DESC LIMIT \(Self.visitsForHemisphere)"
    return try connection.count("SELECT sum(iif(y < \(equator), 1, -1)) FROM (\(sql: latest))") > 0
  }
}
