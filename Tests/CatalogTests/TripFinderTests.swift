import Basics
import Model
import Testing

@testable import Catalog

/// Makes up a year: home, a commute, outings, three trips and a move of house.
private struct MadeUpYear {
  static let start = CalendarDay(LocalTime(digits: 20_190_107_000_000))

  var random: SeededRandom
  var visits: [Visit] = []
  var trips: [ClosedRange<CalendarDay>] = []

  init(seed: Int) {
    random = SeededRandom(seed: seed)
    let first = MapPoint(latitude: number(-45...55), longitude: number(-180...180))
    let second = point(number(150...800), from: first)
    let moveDay = 7 * Int(number(20...25)) + Int(number(0...7))
    let (toWork, atHome, atWork) = (number(20...110), number(0.15...0.9), number(0.2...0.9))
    let offices = [first, second].map { point(toWork, from: $0) }
    let lengths = [2, Int(number(4...9)), Int(number(10...22))].shuffled(using: &random)
    // Each trip starts on a Saturday.
    let starts = [number(3...12), number(29...35), number(41...46)].map { 7 * Int($0) + 5 }
    var day = 0
    while day < 358 {
      let (home, office) = day < moveDay ? (first, offices[0]) : (second, offices[1])
      if let trip = starts.firstIndex(of: day) {
        travel(from: home, avoiding: office, on: day..<day + lengths[trip])
        day += lengths[trip]
        continue
      }
      let isWeekend = Self.start.advanced(by: day).isInWeekend
      if !isWeekend && number(0...1) < atWork { add(office, day: day, hours: 9...16) }
      if day % 49 == 12 && !starts.contains(where: { abs($0 + 10 - day) < 16 }) && abs(day - moveDay) > 7 {
        add(point(number(60...130), from: home), day: day, hours: 10...16)
      }
      if number(0...1) < atHome { add(point(number(0...12), from: home), day: day, hours: 19...21) }
      day += 1
    }
  }

  mutating func travel(from home: MapPoint, avoiding office: MapPoint, on days: Range<Int>) {
    var goal = office
    while goal.distance(to: office) < 60 {
      goal = point(days.count == 2 ? number(80...400) : number(400...3000), from: home)
    }
    let someoneStays = number(0...1) < 0.3
    for day in days {
      let isWithoutPhotos = day % 5 == 0 && day > days.lowerBound && day < days.upperBound - 1
      if !isWithoutPhotos { add(point(number(0...(days.count == 2 ? 8 : 90)), from: goal), day: day, hours: 10...18) }
      if someoneStays { add(home, day: day, hours: 19...20, camera: "Other") }
    }
    trips.append(Self.start.advanced(by: days.lowerBound)...Self.start.advanced(by: days.upperBound - 1))
  }

  mutating func number(_ range: ClosedRange<Double>) -> Double { .random(in: range, using: &random) }

  mutating func point(_ kilometres: Double, from origin: MapPoint) -> MapPoint {
    let direction = SIMD2(number(-1...1), number(-1...1))
    let step = direction / (direction * direction).sum().squareRoot() * kilometres / Coordinate.kilometresPerDegree
    let east = MapPoint(latitude: origin.latitude, longitude: origin.longitude + 1)
    let stretch = Coordinate.kilometresPerDegree / origin.distance(to: east)
    return MapPoint(latitude: origin.latitude + step.y, longitude: origin.longitude + step.x * stretch)
  }

  mutating func add(_ point: MapPoint, day: Int, hours: ClosedRange<Int>, camera: String = "Phone") {
    func time(_ hour: Int) -> LocalTime { LocalTime(digits: Self.start.advanced(by: day).start.digits + hour * 10_000) }
    let cell = ((point.x >> Visit.cellBits) << MapPoint.bits) + (point.y >> Visit.cellBits)
    visits.append(
      Visit(
        first: time(hours.lowerBound), last: time(hours.upperBound), cell: cell, point: point, camera: camera,
        place: nil,
        items: 3))
  }
}

struct TripFinderTests {
  @Test func eachMadeUpYearGivesExactlyItsThreeTrips() {
    let wrong = (1...100).compactMap { seed -> String? in
      let year = MadeUpYear(seed: seed)
      let found = TripFinder(year.visits).trips().map {
        CalendarDay($0.span.lowerBound)...CalendarDay($0.span.upperBound)
      }
      let words = [found, year.trips].map { $0.map { "\($0.lowerBound.start.date)+\($0.count)" } }
      return found == year.trips ? nil : "\(seed): \(words[0]) instead of \(words[1])"
    }
    #expect(wrong == [])
  }

  @Test func aTripIsNamedForItsTownItsRegionOrItsCountries() {
    func title(_ stops: String...) -> String {
      Itinerary(
        stops: stops.map { $0.split(separator: "/").map(String.init) }.map {
          (Locality(town: $0[0], region: $0[1], country: $0[2]), Int($0[3]) ?? 0)
        }
      ).title
    }
    #expect(title("Lisbon/Lisbon/Portugal/30", "Sintra/Lisbon/Portugal/8", "Paris/Île-de-France/France/1") == "Lisbon")
    #expect(title("Verona/Veneto/Italy/9", "Venice/Veneto/Italy/9") == "Veneto")
    #expect(title("Labasa/Northern/Fiji/9", "Savusavu/Northern/Fiji/9") == "Fiji")
    #expect(title("A/a/Peru/9", "B/b/Chile/9", "C/c/Bolivia/9", "D/d/Brazil/9") == "Peru, Chile and 2 more")
    #expect(title() == "At sea")
  }
}
