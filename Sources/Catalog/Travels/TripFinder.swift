import Basics
import Foundation
import Model
import Platform

/// A trip as its visits show it.
struct FoundTrip {
  /// The visits away from home, in order of time.
  let visits: [Visit]
  let span: ClosedRange<LocalTime>
  /// The range of `LocalTime.digits` in which a photo without a position belongs to the trip.
  let period: ClosedRange<Int>
  /// The visits in that time that are not part of it, such as those of someone who stayed at home.
  let atHome: [Visit]
}

/// Joins the visits away from home into trips. docs/methods/places.md explains the rules.
struct TripFinder {
  /// From this many kilometres on, nobody drives home between two days.
  private static let tooFarToReturn = 150.0
  /// From this many kilometres on, one day with enough photos is a trip.
  private static let journey = 300.0
  private static let photosOfOneDay = 5
  /// A trip goes on across this many days, or across more if it stays in one faraway part of the world.
  private static let usualGap = 3
  private static let longestGap = 10
  /// Photos on two days may be from one evening. They show a night away if they lie this many seconds apart.
  private static let shortestNight = 8 * Seconds.perHour
  /// A way from one home to another is a move of house if it takes fewer days than this.
  private static let longestMove = 3

  private let visits: [Visit]
  private let distances: [Double]
  private let isAway: [Bool]
  private let everydayVisits: [CalendarDay: [Visit]]

  /// - Parameter visits: All visits, in order of time.
  init(_ visits: [Visit]) {
    let habits = Habits(visits)
    self.visits = visits
    distances = habits.distances
    isAway = habits.awayness()
    everydayVisits = Dictionary(grouping: zip(visits, isAway).filter { !$1 }.map(\.0), by: \.day)
  }

  func trips() -> [FoundTrip] {
    var runs: [[Int]] = []
    for index in visits.indices where isAway[index] {
      // Several cameras may be in different places on a day, and the trip goes on from any of them.
      let lastDay = runs.last?.reversed().prefix { visits[$0].day == runs.last?.last.map { visits[$0].day } } ?? []
      if lastDay.contains(where: { goesOn(from: $0, to: index) }) {
        runs[runs.count - 1].append(index)
      } else {
        runs.append([index])
      }
    }
    return runs.filter { isLongEnough($0) && !isMoveOfHouse($0) }.map { trip(of: $0.map { visits[$0] }) }
  }

  private func everydayVisits(on days: ClosedRange<CalendarDay>) -> [Visit] {
    days.flatMap { everydayVisits[$0] ?? [] }
  }

  private func goesOn(from earlier: Int, to later: Int) -> Bool {
    let (one, next) = (visits[earlier], visits[later])
    let gap = one.day.distance(to: next.day)
    guard gap > 0 else { return true }
    guard gap <= Self.longestGap else { return false }
    let apart = one.point.distance(to: next.point)
    let (nearer, farther) = (min(distances[earlier], distances[later]), max(distances[earlier], distances[later]))
    let isFar = nearer >= Self.tooFarToReturn
    let between = everydayVisits(on: one.day...next.day).filter { $0.last > one.last && $0.first < next.first }
    guard between.isEmpty else {
      // Photos at home end a trip, unless somebody else must have taken them.
      let areOthers = isFar || between.allSatisfy { ![one.camera, next.camera].contains($0.camera) }
      return areOthers && gap <= Self.usualGap && apart < nearer
    }
    if gap > Self.usualGap { return nearer >= Self.journey && apart < min(nearer / 2, Self.journey) }
    // Two outings in different directions lie farther from each other than from home.
    return isFar || apart < (gap == 1 ? farther : nearer)
  }

  private func isLongEnough(_ run: [Int]) -> Bool {
    let (first, last) = (visits[run[0]].first, run.map { visits[$0].last }.max() ?? visits[run[0]].last)
    if CalendarDay(first) < CalendarDay(last) && last.secondsAsIfUTC - first.secondsAsIfUTC >= Self.shortestNight {
      return true
    }
    let faraway = run.filter { distances[$0].isFinite && distances[$0] >= Self.journey }
    return faraway.reduce(0) { $0 + visits[$1].items } >= Self.photosOfOneDay
  }

  private func isMoveOfHouse(_ run: [Int]) -> Bool {
    let (first, last) = (run[0], run[run.count - 1])
    guard visits[first].day.distance(to: visits[last].day) < Self.longestMove,
      let before = distances[..<first].lastIndex(where: { $0 <= Habits.homeRadius }),
      let after = distances[last...].firstIndex(where: { $0 <= Habits.homeRadius })
    else { return false }
    let (old, new) = (visits[before].point, visits[after].point)
    let length = old.distance(to: new)
    let isOnTheWay = run.allSatisfy {
      max(old.distance(to: visits[$0].point), new.distance(to: visits[$0].point)) < length
    }
    return length > 2 * Habits.homeRadius && isOnTheWay
  }

  /// The first and the last day belong to the trip whole, or up to halfway to a photo at home.
  private func trip(of own: [Visit]) -> FoundTrip {
    let span = own[0].first...(own.map(\.last).max() ?? own[0].last)
    let days = CalendarDay(span.lowerBound)...CalendarDay(span.upperBound)
    let atHome = everydayVisits(on: days)
    func halfway(_ one: LocalTime, _ other: LocalTime) -> Int? {
      LocalTime(secondsSince1970: (one.secondsAsIfUTC + other.secondsAsIfUTC) / 2, in: .gmt)?.digits
    }
    let left = atHome.map(\.last).filter { $0 < span.lowerBound }.max().flatMap { halfway($0, span.lowerBound) }
    let returned = atHome.map(\.first).filter { $0 > span.upperBound }.min().flatMap { halfway($0, span.upperBound) }
    return FoundTrip(
      visits: own, span: span, period: (left ?? days.period.lowerBound)...(returned ?? days.period.upperBound),
      atHome: atHome)
  }
}
