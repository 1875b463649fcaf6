import Basics
import Database
import Metadata
import Model

/// Reads the details of single files, which may differ between the copies of an item.
package struct DetailIndex {
  static let ownDate: SQL = "iif(\(sql: sharesDate), item.taken, coalesce(file.taken, 0))"
  static let ownDateSource: SQL = "iif(\(sql: sharesDate), item.date_source, file.date_source)"
  /// The condition under which a file shows its item's date instead of its own. The user's date holds for every copy,
  /// and so does that of the item's original. A file takes another file's date if it has only its folder's or its time
  /// on disk, or a later one from its name or its arrival. A sidecar's date stays with the sidecar's own file.
  private static let sharesDate: SQL = """
    item.date_source IN (\(constant: DateSource.user), \(constant: DateSource.copy))
      OR (item.date_source > \(constant: DateSource.sidecar) AND (file.date_source >= \(constant: DateSource.folder)
        OR ((file.date_source = \(constant: DateSource.name) OR file.is_dated_on_arrival) AND item.taken < file.taken)))
    """

  private let connection: Connection

  init(_ connection: Connection) { self.connection = connection }

  /// Returns the details of every copy of an item, including those that are offline.
  package func copies(of item: ItemID) throws -> [FileDetails] { try copies(where: "item.id = \(item)") }

  package func copies(where condition: SQL) throws -> [FileDetails] {
    try details(
      joining: "CROSS JOIN file ON file.item = item.id CROSS JOIN directory ON directory.id = file.directory",
      where: condition, order: "path, name")
  }

  /// Returns the details of the matching files, oldest first.
  package func files(where condition: SQL) throws -> [FileDetails] {
    try details(joining: ItemIndex.everyFile, where: condition, order: "\(sql: Self.ownDate), path, name")
  }

  private func details(joining files: SQL, where condition: SQL, order: SQL) throws -> [FileDetails] {
    try connection.rows(
      """
      SELECT \(sql: ItemIndex.columnsOfCopy), \(sql: Self.ownDateSource) AS date_source, latitude, longitude, town, region,
        country, title, caption, keywords, (SELECT text FROM printed WHERE printed.item = item.id) AS printed_text
      FROM item \(sql: files) LEFT JOIN place ON place.id = iif(item.own_place IS NULL, item.place, file.place)
       LEFT JOIN description ON description.file = file.id
      WHERE \(sql: condition) ORDER BY \(sql: order)
      """
    ) { row in
      var details = FileDetails(item: try row.singleCopy())
      details.dateSource = try row["date_source"]
      details.coordinate = try row.coordinate()
      if details.item.isPlaceGuessed {
        details.guessedLocality = try row.locality()
      } else {
        details.locality = try row.locality()
      }
      details.words = try row.words()
      details.printedText = try row["printed_text"]
      return details
    }
  }
}
