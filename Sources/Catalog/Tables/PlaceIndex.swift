import Basics
import Database
import Metadata
import Model

/// The places that the library's files were taken in.
package struct PlaceIndex {
  /// The `place` of a file whose position has no name, as on the open sea.
  private static let nowhere = 0
  private static let levels: [SQL] = ["country", "region", "town"]

  private let connection: Connection

  init(_ connection: Connection) { self.connection = connection }

  /// Has every position looked up again if the names in the catalog are from another edition of the atlas.
  package func adopt(atlas edition: String) throws {
    guard try connection.run("UPDATE state SET atlas = \(edition) WHERE atlas <> \(edition)") > 0 else { return }
    try TravelIndex(connection).setReading(true)
    try connection.run("UPDATE file SET place = NULL WHERE latitude IS NOT NULL")
  }

  package func unnamedPositions(limit: Int) throws -> [(file: FileID, coordinate: Coordinate, typed: Locality?)] {
    try connection.rows(
      """
      SELECT file.id, latitude, longitude, town, region, country
      FROM file INDEXED BY file_unnamed LEFT JOIN place typed ON typed.id = typed_place
      WHERE latitude IS NOT NULL AND place IS NULL LIMIT \(limit)
      """
    ) { row in
      try row.coordinate().map { (try row["id"], $0, try row.locality()) }
    }.compactMap { $0 }
  }

  /// Stores the place of each file. A place has a time zone, so the zones of the files around that time are settled
  /// again.
  package func name(_ matches: [(file: FileID, match: Gazetteer.Match?)]) throws {
    for (file, match) in matches {
      let place = try match.map(id(of:)) ?? Self.nowhere
      let taken: LocalTime? = try connection.value(
        "UPDATE file SET place = \(place) WHERE id = \(file) RETURNING taken")
      if let taken { try TimeIndex(connection).unsettle(around: taken) }
    }
  }

  /// Returns the condition that a row of `place` lies in this area.
  static func isWithin(_ area: Area) -> SQL {
    (zip(levels, area.names).map { "\(sql: $0) IS \($1)" } + ["1"]).joined(by: "AND")
  }

  /// Brings the place, the position and the merit of the items in `stale_item` up to date. A guess stays until it is
  /// made again.
  func refresh() throws {
    guard try connection.exists("SELECT 1 FROM stale_item") else { return }
    let units = MapPoint.unitsPerDegree
    try connection.run(
      """
      UPDATE item SET merit = \(sql: CoverFinder.merit), (own_place, place, map_x, map_y) = (
        SELECT nullif(file.place, \(Self.nowhere)),
          iif(file.place IS NULL AND latitude IS NULL AND item.own_place IS NULL, item.place,
            nullif(file.place, \(Self.nowhere))),
          CAST((longitude + 180) * \(units) AS INT) % \(1 << MapPoint.bits), CAST((latitude + 90) * \(units) AS INT)
        FROM file WHERE file.item = item.id ORDER BY latitude IS NULL, typed_place IS NULL, file.id LIMIT 1)
      WHERE id IN stale_item
      """)
    try connection.run("DELETE FROM stale_item")
  }

  /// Returns the areas one level below this one, starting with the one that has the most items.
  /// An area with only one part is passed over, for the parts of that part.
  /// - Parameter covered: The positions in that list of the areas that need a cover.
  package func areas(in area: Area, covering covered: Range<Int>) throws -> [AreaSummary] {
    guard let level = Self.levels[safe: area.names.count] else { return [] }
    var areas = try connection.rows(
      """
      SELECT \(sql: level) AS name, sum(items) AS total, count(*) AS towns FROM place
      WHERE \(sql: Self.isWithin(area)) AND items > 0 GROUP BY name ORDER BY total DESC, name
      """
    ) { try AreaSummary(area.narrowed(to: $0["name"]), items: $0["total"], towns: $0["towns"]) }
    if areas.count == 1, !areas[0].id.isTown { return try self.areas(in: areas[0].id, covering: covered) }
    // Only one place can be searched by merit without sorting, so the whole area is searched only if that fails.
    let bestPlace: SQL = "ORDER BY (SELECT max(merit) FROM item WHERE item.place = place.id) DESC, items DESC LIMIT 1"
    let shown = covered.clamped(to: areas.indices)
    let covers = try CoverFinder(connection: connection).covers(
      ofPlaces: areas[shown].map { summary in
        let places: SQL = "SELECT id FROM place WHERE \(sql: Self.isWithin(summary.id))"
        return ["item.place = (\(sql: places) \(sql: bestPlace))", "item.place IN (\(sql: places))"]
      })
    for (index, cover) in zip(shown, covers) { areas[index].cover = cover }
    return areas
  }

  package func names() throws -> [String] {
    try connection.values(
      """
      SELECT name FROM (SELECT town AS name FROM place UNION SELECT region FROM place UNION SELECT country FROM place)
      WHERE name IS NOT NULL
      """)
  }

  func removeUnused() throws {
    try refresh()
    try connection.run(
      """
      DELETE FROM place WHERE NOT EXISTS (SELECT 1 FROM file WHERE file.place = place.id)
        AND NOT EXISTS (SELECT 1 FROM file WHERE file.typed_place = place.id)
        AND NOT EXISTS (SELECT 1 FROM item WHERE item.place = place.id)
      """)
  }

  func localities(of places: [Int]) throws -> [Int: Locality] {
    let rows = try connection.rows("SELECT id, town, region, country FROM place WHERE id IN \(list: places)") { row in
      try row.locality().map { (try row["id", as: Int.self], $0) }
    }
    return Dictionary(uniqueKeysWithValues: rows.compactMap { $0 })
  }

  /// Returns the town, the region or the country that holds both places, or nil if they are in different countries.
  func common(of one: Int, _ other: Int) throws -> Int? {
    let known = try localities(of: [one, other])
    guard let first = known[one], let second = known[other], first.country != nil, first.country == second.country
    else { return nil }
    guard first != second else { return one }
    let region = first.region == second.region ? first.region : nil
    return try id(of: Gazetteer.Match(locality: Locality(town: nil, region: region, country: first.country)))
  }

  /// Returns the ID of a place, and adds the place if it is new.
  func id(of match: Gazetteer.Match) throws -> Int {
    let locality = match.locality
    let key: SQL = "\(locality.country), \(locality.region), \(locality.town), \(match.zone)"
    if let id: Int = try connection.value("SELECT id FROM place WHERE (country, region, town, zone) IS (\(sql: key))") {
      return id
    }
    let (words, otherWords) = (Self.words(locality.names), Self.words(match.otherNames + locality.otherNamesOfCountry))
    try connection.run(
      """
      INSERT INTO place (country, region, town, zone, words, other_words)
      VALUES (\(sql: key), \(words), \(otherWords))
      """
    )
    return connection.lastRowID
  }

  private static func words(_ names: [String]) -> String { "| " + names.map { $0.searchText + " | " }.unique.joined() }
}
