import Basics
import Database

/// Decides who has been seen too seldom to get a tile in People.
///
/// Each portrait or video with the person in the foreground is a sighting. The group photos of one stack or one minute
/// are one sighting, and so are the crowd photos of one day.
enum Sightings {
  /// A photo with more faces is a group photo.
  private static let mostInPortrait = 2
  private static let usuallyNeeded = 2
  /// Group photos hold so many strangers that some match by chance. A loose match there needs this many sightings.
  private static let neededIfLoose = 4
  /// A time's digits divided by this give its minute.
  private static let minuteUnit = 100

  /// Returns a condition that holds if the person is a stranger by their sightings.
  static func areTooFew(of person: SQL) -> SQL {
    // One copy or frame may show fewer faces than the next, so all the pictures of a moment are judged together.
    let moments: SQL = """
      SELECT max(is_loose) AS is_loose, count(DISTINCT item.id) AS items, max(prominence = \(Prominence.crowd)) AS is_crowd,
        min(time IS NOT NULL
          OR (SELECT count(*) FROM face other WHERE other.item = item.id AND other.added IS NULL) <= \(mostInPortrait))
          AS is_portrait,
        \(sql: .calendarDay(of: "shot.recorded")) AS day
      FROM face CROSS JOIN item ON item.id = face.item CROSS JOIN item shot ON shot.id = coalesce(item.stack, item.id)
      WHERE face.person = \(sql: person) AND prominence <> \(Prominence.background)
      GROUP BY iif(shot.recorded % \(LocalTime.unit(of: .day)), shot.recorded / \(minuteUnit), -shot.id)
      """
    let portraits: SQL = "total(items) FILTER (WHERE is_portrait)"
    let gatherings: SQL =
      "count(*) FILTER (WHERE NOT is_portrait AND NOT is_crowd) + count(DISTINCT day) FILTER (WHERE is_crowd)"
    return """
      (SELECT \(sql: portraits) < \(usuallyNeeded)
        AND \(sql: portraits) + \(sql: gatherings) < iif(total(is_loose), \(neededIfLoose), \(usuallyNeeded))
      FROM (\(sql: moments)))
      """
  }
}
