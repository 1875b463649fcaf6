import Basics
import Database
import Metadata
import Model
import Platform

/// Guesses the place of each photo that has none from the photos that were taken around it.
struct PlaceGuesser {
  private struct DatedPhoto {
    let id: ItemID
    let seconds: Int
    let ownPlace: Int?
    let place: Int?
    let point: MapPoint?
  }

  /// A photo this near in time lends its place by itself.
  private static let near = 2 * Seconds.perHour
  /// Photos this near on both sides lend what their places have in common.
  private static let around = 12 * Seconds.perHour
  /// Two photos this many kilometres apart contradict each other, as when two people's cameras were in different towns.
  private static let apart = 100.0

  let connection: Connection

  /// Guesses again for the photos that anything on these days can bear on.
  func guess(around days: ClosedRange<CalendarDay>) throws {
    func widened(by count: Int) -> ClosedRange<CalendarDay> {
      days.lowerBound.advanced(by: -count)...days.upperBound.advanced(by: count)
    }
    let (judged, read) = (widened(by: 1), widened(by: 2).period)
    let photos = try connection.rows(
      """
      SELECT id, taken, own_place, place, map_x, map_y FROM item
      WHERE taken BETWEEN \(read.lowerBound) AND \(read.upperBound) AND recorded IS NOT NULL
        AND (\(sql: .hasTimeOfDay("taken")) OR (own_place IS NULL AND place IS NOT NULL))
        AND (own_place IS NOT NULL OR map_x IS NULL) ORDER BY taken
      """
    ) { row in
      try DatedPhoto(
        id: row["id"], seconds: row["taken", as: LocalTime.self].secondsAsIfUTC, ownPlace: row["own_place"],
        place: row["place"], point: row.mapPoint())
    }
    let placed = photos.filter { $0.ownPlace != nil }
    let judgedSeconds = judged.lowerBound.number * Seconds.perDay..<(judged.upperBound.number + 1) * Seconds.perDay
    var next = 0
    for photo in photos where photo.ownPlace == nil && judgedSeconds.contains(photo.seconds) {
      while next < placed.count && placed[next].seconds < photo.seconds { next += 1 }
      let hasTimeOfDay = photo.seconds % Seconds.perDay != 0
      let guess =
        hasTimeOfDay ? try place(at: photo.seconds, between: placed[safe: next - 1], placed[safe: next]) : nil
      if guess != photo.place { try connection.run("UPDATE item SET place = \(guess) WHERE id = \(photo.id)") }
    }
  }

  private func place(at seconds: Int, between before: DatedPhoto?, _ after: DatedPhoto?) throws -> Int? {
    let neighbours = [before, after].compactMap { $0 }.filter { abs($0.seconds - seconds) <= Self.around }
    let close = neighbours.filter { abs($0.seconds - seconds) <= Self.near }
    let points = close.compactMap(\.point)
    let isContradicted = points.count == 2 && points[0].distance(to: points[1]) > Self.apart
    if !isContradicted, let nearest = close.min(on: { abs($0.seconds - seconds) }) { return nearest.ownPlace }
    guard neighbours.count == 2, let one = neighbours[0].ownPlace, let other = neighbours[1].ownPlace else {
      return nil
    }
    return one == other ? one : try PlaceIndex(connection).common(of: one, other)
  }
}
