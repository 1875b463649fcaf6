import Basics
import Database
import Foundation
import Model

/// The trips, with the names that the user gave them.
package struct TripIndex {
  private let connection: Connection

  init(_ connection: Connection) { self.connection = connection }

  /// Returns every trip, the latest first.
  package func all() throws -> [Trip] { try entries().map(\.trip) }

  /// Returns the trips that a word stands for. It may be a day of a trip, which its ID is, or the year or the month in
  /// which it began. It may also be a word of its title or of its main places.
  package func matching(_ typed: String, isBegun: Bool = false) throws -> [Trip] {
    let entries = try entries()
    let numbers = typed.trimmed.split(separator: "-", omittingEmptySubsequences: false).map { Int($0) ?? -1 }
    if let date = LocalTime(parts: numbers) {
      let trips = entries.map(\.trip)
      let beginning = trips.filter { date.period.contains($0.span.lowerBound.digits) }
      // An ID still holds after earlier photos have moved the first day.
      return beginning.isEmpty ? trips.filter { $0.span.contains(date) } : beginning
    }
    guard case let text = typed.searchText, !text.isEmpty else { return [] }
    func trips(having words: String) -> [Trip] {
      entries.filter { " \($0.trip.title.searchText) \($0.words)".contains(words) }.map(\.trip)
    }
    let whole = trips(having: " \(text) ")
    return whole.isEmpty && isBegun ? trips(having: " " + text) : whole
  }

  private func entries() throws -> [(trip: Trip, words: String)] {
    let decoder = JSONDecoder()
    return try connection.rows(
      """
      SELECT id, title, start, end, towns, words, (SELECT name FROM (
        SELECT name, max(min(given.end, trip.end) - max(given.start, trip.start)) FROM trip_name given
        WHERE given.start <= trip.end AND given.end >= trip.start)) AS given_name
      FROM trip ORDER BY start DESC
      """
    ) { row in
      let given: String? = try row["given_name"]
      var trip = try Trip(
        id: row["id"], title: given ?? row["title"], span: row["start", as: LocalTime.self]...row["end"],
        towns: decoder.decode([String].self, from: Data(row["towns", as: [UInt8].self])))
      trip.isRenamed = given != nil
      return (trip, try row["words"])
    }
  }

  /// Returns the condition that an `item` belongs to a trip.
  static func holds(_ id: TripID) -> SQL {
    """
    item.id IN (SELECT item.id FROM trip CROSS JOIN item INDEXED BY item_by_date ON item.taken BETWEEN opens AND closes
      WHERE trip.id = \(id) AND recorded IS NOT NULL AND NOT iif(map_x IS NULL,
        instr(home_cameras, '|' || coalesce(camera, '') || '|'),
        instr(home_cells, '|' || \(sql: TravelIndex.cell) || '|')))
    """
  }

  package func contents(of trips: [TripID]) throws -> [TripContents] {
    let conditions: [SQL] = trips.map { "\(sql: Self.holds($0)) AND item.visibility < \(Visibility.hidden)" }
    let covers = try CoverFinder(connection: connection).covers(ofPlaces: conditions.map { [$0] })
    return try zip(conditions, covers).map { condition, cover in
      let company: [String] = try connection.values(
        """
        SELECT name FROM item CROSS JOIN face ON face.item = item.id CROSS JOIN decided ON decided.id = +face.person
        WHERE \(sql: condition) AND name IS NOT NULL AND NOT hidden GROUP BY name ORDER BY count(*) DESC, name
        """)
      let items = try connection.count("SELECT count(*) FROM item WHERE \(sql: condition)")
      return TripContents(items: items, cover: cover, company: company)
    }
  }

  func replaceAll(with found: [FoundTrip]) throws {
    func barred(_ values: [String]) -> String { "|" + values.unique.map { $0 + "|" }.joined() }
    let localities = try PlaceIndex(connection).localities(of: found.flatMap(\.visits).compactMap(\.place).unique)
    try connection.run("DELETE FROM trip")
    for trip in found {
      let itinerary = Itinerary(trip.visits, at: localities)
      let title = Itinerary(gathering: trip.visits, at: localities).title
      let travelling = Set(trip.visits.map(\.camera))
      let cells = Set(trip.visits.map(\.cell))
      // A photo that names no camera may be from anyone.
      let stayed = trip.atHome.filter { trip.span.contains($0.first) && !$0.camera.isEmpty }.map(\.camera)
      let towns = String(decoding: try JSONEncoder().encode(itinerary.towns), as: UTF8.self)
      try connection.run(
        """
        INSERT INTO trip VALUES (\(trip.span.lowerBound.date), \(title), \(trip.span.lowerBound),
          \(trip.span.upperBound), \(trip.period.lowerBound), \(trip.period.upperBound),
          \(barred(trip.atHome.map(\.cell).filter { !cells.contains($0) }.map(String.init))),
          \(barred(stayed.filter { !travelling.contains($0) })), \(towns),
          \(" " + itinerary.mainNames.map { $0.searchText + " " }.joined()))
        """)
    }
  }
}
