import Basics
import Database
import Metadata
import Model
import Platform

/// A file that gives only the instant when it was taken, and not the local time.
package struct ZonelessFile {
  package let id: FileID
  package let directory: DirectoryID
  /// The instant, in seconds since 1970.
  package let instant: Int
  package let mayBeLocal: Bool
  /// The time zone at the file's position, if it has one.
  package let zone: String?
}

/// What `ZoneFinder` needs of the catalog.
package struct TimeIndex {
  /// A photo that was taken more than this many seconds from a file says nothing about that file's zone.
  package static let widestGap = 2 * Seconds.perHour

  private let connection: Connection

  init(_ connection: Connection) { self.connection = connection }

  func unsettle(around time: LocalTime) throws {
    try connection.run("INSERT OR IGNORE INTO unsettled_day VALUES (\(time.secondsAsIfUTC / Seconds.perDay))")
  }

  package func hasUnsettled() throws -> Bool { try connection.exists("SELECT 1 FROM unsettled_day") }

  /// Returns the zoneless files that were taken near the days in the queue, and empties the queue.
  package func takeUnsettled() throws -> [ZonelessFile] {
    let files = try connection.rows(
      """
      SELECT file.id, directory, instant, may_be_local, zone
      FROM file LEFT JOIN place ON place.id = file.place
      WHERE file.id IN (SELECT near.id FROM unsettled_day CROSS JOIN file near
        ON near.instant BETWEEN (day - 2) * \(Seconds.perDay) AND (day + 3) * \(Seconds.perDay))
      """
    ) {
      try ZonelessFile(
        id: $0["id"], directory: $0["directory"], instant: $0["instant"], mayBeLocal: $0["may_be_local"],
        zone: $0["zone"])
    }
    try connection.run("DELETE FROM unsettled_day")
    return files
  }

  package func setTaken(_ taken: LocalTime, of file: FileID) throws {
    let item: ItemID? = try connection.value(
      "UPDATE file SET taken = \(taken) WHERE id = \(file) AND taken IS NOT \(taken) RETURNING item")
    if item != nil { try DateIndex(connection).choose(for: item) }
  }

  /// Returns the local times of the files that may have been taken around this instant. If any are in this directory,
  /// it returns only those.
  package func photos(around instant: Int, preferring directory: DirectoryID) throws -> [LocalTime] {
    let rows: [(taken: LocalTime, directory: DirectoryID)] = try connection.rows(
      "SELECT taken, directory FROM file WHERE \(sql: Self.hasClock(around: instant))"
    ) { try ($0["taken"], $0["directory"]) }
    let own = rows.filter { $0.directory == directory }
    return (own.isEmpty ? rows : own).map(\.taken)
  }

  /// Returns the zone of the file nearest in time that states its offset or has a place. It prefers this directory.
  package func nearestZone(to instant: Int, preferring directory: DirectoryID) throws -> (offset: Int?, zone: String?)?
  {
    let rows: [(offset: Int?, zone: String?, taken: LocalTime, isElsewhere: Bool)] = try connection.rows(
      """
      SELECT zone_offset, zone, max(taken) AS latest, directory <> \(directory) AS is_elsewhere
      FROM file LEFT JOIN place ON place.id = file.place
      WHERE \(sql: Self.hasClock(around: instant)) AND (zone_offset IS NOT NULL OR zone <> '')
      GROUP BY zone_offset, zone, is_elsewhere, \(sql: .calendarHour(of: "taken"))
      """
    ) { try ($0["zone_offset"], $0["zone"], $0["latest"], $0["is_elsewhere"]) }
    let ownRows = rows.filter { !$0.isElsewhere }
    let nearest = (ownRows.isEmpty ? rows : ownRows).min(on: {
      abs($0.taken.secondsAsIfUTC - ($0.offset ?? 0) - instant)
    })
    return nearest.map { ($0.offset, $0.zone) }
  }

  /// Returns the condition that a file's local time may be near this instant. A date without a time of day does not
  /// count. The text repeats the condition of the partial index `file_by_clock`.
  private static func hasClock(around instant: Int) -> SQL {
    let first = LocalTime(secondsSince1970: instant + MachineClock.zoneOffsets.lowerBound - widestGap, in: .gmt)
    let last = LocalTime(secondsSince1970: instant + MachineClock.zoneOffsets.upperBound + widestGap, in: .gmt)
    return """
      instant IS NULL AND date_source < \(constant: DateSource.disk) AND taken BETWEEN \(first) AND \(last)
      AND \(sql: .hasTimeOfDay("taken"))
      """
  }
}
