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
    let hasClock: SQL = "shot.recorded % \(LocalTime.unit(of: .day)) <> 0"
    return """
      (SELECT count(DISTINCT portrait) < \(usuallyNeeded)
          AND count(DISTINCT coalesce(portrait, gathering)) < iif(total(is_loose), \(neededIfLoose), \(usuallyNeeded))
        FROM (
          SELECT is_loose,
            iif(prominence = \(Prominence.foreground) AND (time IS NOT NULL
              OR (SELECT count(*) FROM face other WHERE other.item = item.id AND other.added IS NULL) <= \(mostInPortrait)),
              'item ' || item.id, NULL) AS portrait,
            CASE WHEN prominence = \(Prominence.crowd) THEN 'day ' || \(sql: .calendarDay(of: "shot.recorded"))
              WHEN \(sql: hasClock) THEN 'minute ' || (shot.recorded / \(minuteUnit))
              ELSE 'item ' || shot.id END AS gathering
          FROM face CROSS JOIN item ON item.id = face.item
          LEFT JOIN item shot ON shot.id = coalesce(item.stack, item.id)
          WHERE face.person = \(sql: person) AND prominence <> \(Prominence.background)))
      """
  }
}
