import Basics
import Database
import Model

/// An item that the user acts on.
struct ChosenItem: Sendable {
  let content: ContentID
  let item: Item
}

/// The catalog's copy of the user's ratings, favourites and discards.
struct PickIndex {
  /// These are of the `item` at hand.
  static let status: SQL = "(SELECT status FROM pick WHERE pick.content = item.content)"
  static let rating = rating(else: "(SELECT max(rating) FROM file copy WHERE copy.item = item.id)")
  static let ratingOfCopy = rating(else: "file.rating")

  private static func rating(else ofFile: SQL) -> SQL {
    "nullif(coalesce((SELECT rating FROM pick WHERE pick.content = item.content), \(sql: ofFile)), 0)"
  }

  /// A condition on `item`.
  static func has(_ condition: SQL) -> SQL {
    "item.id IN (SELECT picked.id FROM pick CROSS JOIN item picked USING (content) WHERE \(sql: condition))"
  }

  private let connection: Connection

  init(_ connection: Connection) { self.connection = connection }

  func set(_ record: PickRecord) throws {
    let before = try connection.rows(
      "DELETE FROM pick WHERE content = \(record.content) RETURNING \(sql: PickRecord.columns)", PickRecord.init)
    if before.first ?? PickRecord(content: record.content) != record {
      try StackIndex(connection).reconsider(record.content)
    }
    guard !record.isBlank else { return }
    try connection.run("INSERT INTO pick (\(sql: PickRecord.columns)) VALUES (\(sql: record.values))")
  }

  /// Every online file, with what its sidecar is to say.
  func sidecarSubjects() throws -> [SidecarSubject] {
    var albums: [ContentID: [String]] = [:]
    try connection.each("SELECT content, name FROM album_entry JOIN album ON album.id = album ORDER BY name") { row in
      let content: ContentID = row.next()
      albums[content, default: []].append(row.next())
    }
    return try connection.rows(
      """
      SELECT path, name, kind = 'photo', width, height, orientation, sidecars,
        EXISTS (SELECT 1 FROM file raw WHERE raw.directory = file.directory AND raw.stem = file.stem AND raw.role = 'raw'),
        pick.rating, status, item.content
      FROM item \(sql: ItemIndex.everyFile) LEFT JOIN pick ON pick.content = item.content WHERE NOT file.offline
      ORDER BY path, name
      """
    ) { row in
      SidecarSubject(
        path: row.nextPath(), isPhoto: row.next(), size: PixelSize(width: row.next(), height: row.next()),
        orientation: Orientation(rawValue: row.next()) ?? .upright, sidecars: row.next(BytePath.self).components,
        hasRaw: row.next(),
        picks: SidecarPicks(
          rating: row.next(), pick: Pick(rawValue: row.next()), albums: albums[row.next(ContentID.self)] ?? []))
    }
  }

  /// Each content once.
  func chosen(_ set: ItemSet) throws -> [ChosenItem] {
    let ids = try ItemIndex(connection).ids(in: set)
    return try connection.rows(
      """
      SELECT content, \(sql: ItemIndex.columns) FROM item \(sql: ItemIndex.oneFile) WHERE item.id IN \(list: ids)
      GROUP BY content
      """
    ) { ChosenItem(content: $0.next(), item: ItemIndex.read(&$0)) }
  }
}
