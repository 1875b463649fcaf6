import Basics
import Database
import Decisions
import Metadata
import Model

/// A file with all that the user decided about it.
package struct DecidedFile: Sendable {
  package let file: CatalogFile
  package let orientation: Orientation
  package let rating: Int?
  /// The user's own pick, and whether it overrules another program's.
  package let pick: Pick?
  package let overrules: Bool
  package let date: LocalTime?
  package let albums: [String]
  package let faces: [DecidedFace]
}

/// The catalog's copy of the user's ratings, favourites and discards.
package struct PickIndex {
  /// These expressions give the pick and the rating of the query's current `item`, or of its current `file`.
  static let status = status(of: "item")
  static let statusOfCopy = status(of: "file")
  static let rating = rating(else: "(SELECT max(rating) FROM file copy WHERE copy.item = item.id)")
  static let ratingOfCopy = rating(else: "file.rating")

  private static func status(of table: SQL) -> SQL {
    """
    iif(\(sql: table).discarded, \(Pick.discarded),
      iif(item.favourite, \(Pick.favourite), (SELECT status FROM pick WHERE pick.content = item.content)))
    """
  }

  private static func rating(else ofFile: SQL) -> SQL {
    "nullif(coalesce((SELECT rating FROM pick WHERE pick.content = item.content), \(sql: ofFile)), 0)"
  }

  /// Returns a condition that holds for an `item` whose row in `pick` meets the given condition.
  static func has(_ condition: SQL) -> SQL {
    "item.id IN (SELECT picked.id FROM pick CROSS JOIN item picked USING (content) WHERE \(sql: condition))"
  }

  private let connection: Connection

  init(_ connection: Connection) { self.connection = connection }

  /// Returns every online file.
  /// - Parameter presumed: The anchors to leave out, since they rest on a name without a box.
  package func decidedFiles(without presumed: [AnchorID]) throws -> [DecidedFile] {
    var albums: [ContentID: [String]] = [:]
    try connection.each("SELECT content, name FROM album_entry JOIN album ON album.id = album ORDER BY name") { row in
      try albums[row["content"], default: []].append(row["name"])
    }
    let items:
      [(ItemID, (orientation: Orientation, rating: Int?, date: LocalTime?, isFavourite: Bool, overrules: Bool))] =
        try connection.rows(
          """
          SELECT id, orientation, rating, corrected, status IS \(Pick.favourite) AS is_favourite,
            overrules IS 1 AS overrules
          FROM item LEFT JOIN pick USING (content)
          """
        ) { try ($0["id"], ($0["orientation"], $0["rating"], $0["corrected"], $0["is_favourite"], $0["overrules"])) }
    let decided = Dictionary(uniqueKeysWithValues: items)
    let faces = Dictionary(grouping: try FaceIndex(connection).decidedInPhotos(without: presumed), by: \.item)
    return try TidyIndex(connection).copies(of: items.map(\.0)).filter { !$0.item.isOffline }.map { file in
      let item = decided[file.item.id]
      let isDiscarded = file.discard != .spared && !file.isRejectedElsewhere
      return DecidedFile(
        file: file, orientation: item?.orientation ?? .upright,
        rating: item?.rating, pick: isDiscarded ? .discarded : item?.isFavourite == true ? .favourite : nil,
        overrules: item?.overrules == true, date: item?.date, albums: albums[file.content] ?? [],
        faces: faces[file.item.id, default: []].map(\.face))
    }
  }

}
