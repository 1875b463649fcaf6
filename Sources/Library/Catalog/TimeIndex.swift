import Basics
import Database
import Model
import Platform

/// What `ZoneFinder` needs of the catalog.
struct TimeIndex {
  private static let day = 86400

  private let connection: Connection

  init(_ connection: Connection) { self.connection = connection }

  func unsettle(around time: LocalTime) throws {
    try connection.run("INSERT OR IGNORE INTO unsettled_day VALUES (\(time.secondsAsIfUTC / Self.day))")
  }

  func hasUnsettled() throws -> Bool { try connection.exists("SELECT 1 FROM unsettled_day") }

  /// The files near those that were read since the last call.
  func takeUnsettled() throws -> [ZonelessFile] {
    let files = try connection.rows(
      """
      SELECT file.id, directory, instant, may_be_local, kind = 'video', zone
      FROM file CROSS JOIN item ON item.id = file.item LEFT JOIN place ON place.id = file.place
      WHERE file.id IN (SELECT near.id FROM unsettled_day CROSS JOIN file near
        ON near.instant BETWEEN (day - 2) * \(Self.day) AND (day + 3) * \(Self.day))
      """
    ) {
      ZonelessFile(
        id: $0.next(), directory: $0.next(), instant: $0.next(), mayBeLocal: $0.next(), isVideo: $0.next(),
        zone: $0.next())
    }
    try connection.run("DELETE FROM unsettled_day")
    return files
  }

  func setTaken(_ taken: LocalTime, of file: FileID) throws {
    let item: ItemID? = try connection.value(
      "UPDATE file SET taken = \(taken) WHERE id = \(file) AND taken IS NOT \(taken) RETURNING item")
    if item != nil { try ItemIndex(connection).chooseDate(of: item) }
  }

  /// The clocks of the files that may be of the same hour: those in this directory, or else all.
  func photos(around instant: Int, preferring directory: DirectoryID) throws -> [LocalTime] {
    let rows: [(taken: LocalTime, directory: DirectoryID)] = try connection.rows(
      "SELECT taken, directory FROM file WHERE \(sql: Self.hasClock(around: instant))"
    ) { ($0.next(), $0.next()) }
    let own = rows.filter { $0.directory == directory }
    return (own.isEmpty ? rows : own).map(\.taken)
  }

  /// Of the file nearest in time that states its zone or has a place.
  func nearestZone(to instant: Int, preferring directory: DirectoryID) throws -> (offset: Int?, zone: String?)? {
    let rows: [(offset: Int?, zone: String?, taken: LocalTime, isElsewhere: Int)] = try connection.rows(
      """
      SELECT zone_offset, zone, max(taken), directory <> \(directory) FROM file LEFT JOIN place ON place.id = file.place
      WHERE \(sql: Self.hasClock(around: instant)) AND (zone_offset IS NOT NULL OR zone <> '')
      GROUP BY 1, 2, 4, taken / 10000
      """
    ) { ($0.next(), $0.next(), $0.next(), $0.next()) }
    let nearest = rows.min(on: { row in
      row.isElsewhere * 9 * Self.day + abs(row.taken.secondsAsIfUTC - (row.offset ?? 0) - instant)
    })
    return nearest.map { ($0.offset, $0.zone) }
  }

  /// It repeats the condition of the partial index `file_by_clock`. A day without a time is no clock.
  private static func hasClock(around instant: Int) -> SQL {
    let first = LocalTime(secondsSince1970: instant + ZoneFinder.offsets.lowerBound - 7200, in: .gmt)
    let last = LocalTime(secondsSince1970: instant + ZoneFinder.offsets.upperBound + 7200, in: .gmt)
    return "instant IS NULL AND date_source < 8 AND taken BETWEEN \(first) AND \(last) AND taken % 1000000 <> 0"
  }
}
