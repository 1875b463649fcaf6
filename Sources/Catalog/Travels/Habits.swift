import Basics
import Model

/// Learns from a library's visits where home was at each time, and where its owners went all the time, as to work.
struct Habits {
  /// A position within this many kilometres of home is at home.
  static let homeRadius = 50.0
  /// Visits within this many kilometres of a much visited cell are in one area.
  private static let areaRadius = 25.0
  private static let halfYear = 26
  /// Only the most visited areas are tried as homes.
  private static let mostHomes = 200
  /// Each week with a visit to an area counts as 1 for that area as home, and a weekend adds this, since people work
  /// elsewhere during the week.
  private static let weekendBonus = 0.25
  /// A move of house costs this much. A stay must therefore last about eight weeks to be a home, or four if the
  /// library starts or ends with it.
  private static let costOfMoving = 4.5
  /// An area that is visited in this many weeks of a year is part of everyday life.
  private static let weeksOfRoutine = 8
  /// So is one within `commuteRadius` that is visited in fewer weeks, but hardly ever at weekends.
  private static let weeksOfCommute = 4
  private static let commuteRadius = 150.0
  private static let weekendShareOfCommute = 0.15

  private let visits: [Visit]
  private let centres: [MapPoint]
  /// For each visit, the index of its area in `centres`.
  private let areas: [Int]
  /// For each visit, the distance in kilometres to the home of that time. It is infinite if no home is known.
  private(set) var distances: [Double] = []

  /// - Parameter visits: All visits, in order of time.
  init(_ visits: [Visit]) {
    self.visits = visits
    (centres, areas) = Self.areas(of: visits)
    let weeks = visits.map(\.week)
    let byWeek = Dictionary(grouping: visits.indices) { weeks[$0] }.sorted(on: \.key).map(\.value)
    let homes = homes(in: byWeek)
    // A move is known only to the week, so both homes count in the weeks around it.
    distances = byWeek.indices.flatMap { week in
      let near = (week - 1...week + 1).compactMap { homes[safe: $0] }.unique
      return byWeek[week].map { visit in near.map { centres[$0].distance(to: visits[visit].point) }.min() ?? .infinity }
    }
  }

  /// Returns for each visit whether it is away from home and from everyday life.
  func awayness() -> [Bool] {
    // Where all photos are from one neighbourhood, that is home, however few they are.
    guard let first = centres.first, centres.contains(where: { $0.distance(to: first) > Self.homeRadius }) else {
      return visits.map { _ in false }
    }
    var isAway = distances.map { $0 > Self.homeRadius }
    for own in Dictionary(grouping: visits.indices.filter { isAway[$0] }, by: { areas[$0] }).values {
      let days = own.map { visits[$0].day }.unique
      var isRoutine: [CalendarDay: Bool] = [:]
      for visit in own {
        let day = visits[visit].day
        isRoutine[day] = isRoutine[day] ?? Self.isRoutine(day, among: days, distance: distances[visit])
        isAway[visit] = isRoutine[day] == false
      }
    }
    return isAway
  }

  private static func isRoutine(_ day: CalendarDay, among days: [CalendarDay], distance: Double) -> Bool {
    let around = days.filter { abs($0.distance(to: day)) <= halfYear * 7 }
    let weeks = Set(around.map(\.monday)).count
    let isOnWorkdays = Double(around.count(where: \.isInWeekend)) <= weekendShareOfCommute * Double(around.count)
    return weeks >= (distance <= commuteRadius && isOnWorkdays ? weeksOfCommute : weeksOfRoutine)
  }

  /// Gathers the cells into areas. The most visited cells go first, and so become the centres.
  private static func areas(of visits: [Visit]) -> (centres: [MapPoint], areas: [Int]) {
    let cells = Dictionary(grouping: visits, by: \.cell).sorted { ($1.value.count, $0.key) < ($0.value.count, $1.key) }
    let side = Int(areaRadius / Coordinate.kilometresPerDegree * MapPoint.unitsPerDegree)
    var centres: [MapPoint] = []
    var byLatitude: [Int: [Int]] = [:]
    var areaOfCell: [Int: Int] = [:]
    for (cell, own) in cells {
      let point = own[0].point
      let band = point.y / side
      let near = (band - 1...band + 1).lazy.flatMap { byLatitude[$0] ?? [] }
      if let area = near.filter({ centres[$0].distance(to: point) <= areaRadius }).min() {
        areaOfCell[cell] = area
      } else {
        areaOfCell[cell] = centres.count
        byLatitude[band, default: []].append(centres.count)
        centres.append(point)
      }
    }
    return (centres, visits.compactMap { areaOfCell[$0.cell] })
  }

  /// Returns the home of each week that has visits, or nothing if no area can be a home. It finds the sequence that
  /// explains the most visits with the fewest moves, by Viterbi's method.
  private func homes(in weeks: [[Int]]) -> [Int] {
    let candidates = candidateHomes()
    guard !candidates.isEmpty else { return [] }
    let numbers = Dictionary(uniqueKeysWithValues: zip(candidates, 0...))
    var scores = candidates.map { _ in 0.0 }
    var steps: [(leader: Int, movedIn: [Bool])] = []
    for week in weeks {
      let leader = scores.indices.max(on: { scores[$0] }) ?? 0
      let afterMoving = scores[leader] - Self.costOfMoving
      steps.append((leader, scores.map { $0 < afterMoving }))
      scores = scores.map { max($0, afterMoving) }
      for (area, own) in Dictionary(grouping: week, by: { areas[$0] }) {
        guard let number = numbers[area] else { continue }
        scores[number] += 1 + (own.contains { visits[$0].day.isInWeekend } ? Self.weekendBonus : 0)
      }
    }
    var home = scores.indices.max(on: { scores[$0] }) ?? 0
    return steps.reversed().map { step in
      defer { if step.movedIn[home] { home = step.leader } }
      return candidates[home]
    }.reversed()
  }

  /// A home has visits in three weeks of some half year, and those are not just the three weeks of one holiday.
  private func candidateHomes() -> [Int] {
    let weeksOfAreas = Dictionary(grouping: visits.indices) { areas[$0] }.mapValues {
      $0.map { visits[$0].week }.unique
    }
    let lasting = weeksOfAreas.filter { _, weeks in
      weeks.indices.contains { start in
        let near = weeks[start...].prefix { $0 - weeks[start] <= Self.halfYear }
        return near.count >= 3 && near.last ?? 0 >= weeks[start] + 3
      }
    }
    return lasting.sorted { ($1.value.count, $0.key) < ($0.value.count, $1.key) }.prefix(Self.mostHomes).map(\.key)
  }
}
