import Basics
import Model

/// The photos that one camera took on one day at one place, within a cell of about ten kilometres.
struct Visit {
  /// A cell is this many bits of a `MapPoint` wide.
  static let cellBits = 12

  let first: LocalTime
  let last: LocalTime
  let cell: Int
  /// The mean of the photos' positions.
  let point: MapPoint
  /// It is empty where the files name no camera.
  let camera: String
  var place: Int?
  let items: Int

  var day: CalendarDay { CalendarDay(first) }
  /// The number of its week since 1970, which began on a Thursday.
  var week: Int { (day.monday.number + 3) / 7 }
}
