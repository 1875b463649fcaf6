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

  /// Returns the areas one level below this one. Each cover is a favourite, or else the best rated. SQLite takes `item`
  /// from the row that has the maximum.
  package func areas(in area: Area) throws -> [AreaSummary] {
    guard let level = Self.levels[safe: area.names.count] else { return [] }
    return try connection.rows(
      """
      WITH picked AS MATERIALIZED (SELECT item.id, status, rating FROM pick CROSS JOIN item USING (content))
      SELECT \(sql: level) AS name, count(DISTINCT item) AS items, item AS cover, max(
        CASE WHEN file.item IN (SELECT copy.item FROM file copy CROSS JOIN item ON item.id = copy.item
            WHERE copy.discarded AND item.discarded) THEN \(PickChange.stars.lowerBound - 1)
          WHEN file.item IN \(sql: ItemIndex.putAway(beyond: .shown)) THEN \(PickChange.stars.lowerBound - 1)
          WHEN picked.status = \(Pick.favourite) OR file.item IN (SELECT id FROM item WHERE favourite)
          THEN \(PickChange.stars.upperBound + 1)
          ELSE coalesce(picked.rating, file.rating, 0) END)
      FROM place CROSS JOIN file ON file.place = place.id LEFT JOIN picked ON picked.id = file.item
      WHERE \(sql: Self.isWithin(area)) AND +file.item IS NOT NULL
        AND +file.item NOT IN \(sql: ItemIndex.putAway(beyond: .archived))
      GROUP BY \(sql: level) ORDER BY items DESC, \(sql: level)
      """
    ) { try AreaSummary(area.narrowed(to: $0["name"]), items: $0["items"], cover: $0["cover"]) }
  }

  package func names() throws -> [String] {
    try connection.values(
      """
      SELECT name FROM (SELECT town AS name FROM place UNION SELECT region FROM place UNION SELECT country FROM place)
      WHERE name IS NOT NULL
      """)
  }

  func removeUnused() throws {
    try connection.run(
      """
      DELETE FROM place WHERE NOT EXISTS (SELECT 1 FROM file WHERE file.place = place.id)
        AND NOT EXISTS (SELECT 1 FROM file WHERE file.typed_place = place.id)
      """)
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
      "INSERT INTO place (country, region, town, zone, words, other_words) VALUES (\(sql: key), \(words), \(otherWords))"
    )
    return connection.lastRowID
  }

  private static func words(_ names: [String]) -> String { "| " + names.map { $0.searchText + " | " }.unique.joined() }
}
