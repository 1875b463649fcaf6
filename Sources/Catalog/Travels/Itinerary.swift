import Basics
import Model

/// The places of some photos, from which their trip or their day is named.
struct Itinerary {
  /// A place with at least this share of the photos is one of the main ones.
  private static let mainShare = 0.1
  /// A town or a region with this share of the photos names the whole trip.
  private static let shareOfTown = 0.7
  private static let shareOfRegion = 0.8
  private static let mostNames = 3
  /// The outskirts of a town reach this many kilometres from where most of its photos were taken.
  private static let outskirts = 8.0

  /// The places in order of time, each with its number of photos. A place may come several times.
  let stops: [(locality: Locality, items: Int)]

  /// The town of most of the photos, or else their region, or else their countries.
  var title: String {
    let countries = names(by: \.country, withShare: Self.mainShare)
    guard countries.count <= 1 else { return countries.abridged() }
    let regions = names(by: \.region, withShare: Self.shareOfRegion).filter { !Self.isOnlyDirection($0) }
    let choices = names(by: \.town, withShare: Self.shareOfTown) + regions + countries
    return choices.first ?? highlights.first ?? "At sea"
  }

  /// The most exact name of each place.
  var towns: [String] { stops.compactMap(\.locality.names.first).unique }

  /// The few of `towns` that have the most photos, in order of time.
  var highlights: [String] {
    let counts = counts(by: \.names.first)
    let most = towns.sorted(on: { -(counts[$0] ?? 0) }).prefix(Self.mostNames)
    return towns.filter(most.contains)
  }

  /// The names of the main towns, regions and countries.
  var mainNames: [String] {
    let countries = names(by: \.country, withShare: Self.mainShare)
    let otherNames = countries.flatMap { Locality(town: nil, region: nil, country: $0).otherNamesOfCountry }
    return [\Locality.town, \.region].flatMap { names(by: $0, withShare: Self.mainShare) } + countries + otherNames
  }

  /// Many countries have a region called “Northern” or “Central District”, which tells nobody where they went.
  private static func isOnlyDirection(_ region: String) -> Bool {
    region.wholeMatch(of: /((north|south|east|west)(ern)?|central|centre|region|district|province|[ -])+/.ignoresCase())
      != nil
  }

  private func counts(by level: KeyPath<Locality, String?>) -> [String?: Int] {
    Dictionary(stops.map { ($0.locality[keyPath: level], $0.items) }, uniquingKeysWith: +)
  }

  private func names(by level: KeyPath<Locality, String?>, withShare share: Double) -> [String] {
    let counts = counts(by: level)
    let least = share * Double(counts.values.reduce(0, +))
    return stops.compactMap { $0.locality[keyPath: level] }.unique.filter { Double(counts[$0] ?? 0) >= least }
  }
}

extension Itinerary {
  init(_ visits: [Visit], at localities: [Int: Locality]) {
    self.init(stops: visits.compactMap { visit in visit.place.flatMap { localities[$0] }.map { ($0, visit.items) } })
  }

  /// Counts the outskirts of the main place as that place, so that a week in Rome is not “Italy and Vatican”.
  init(gathering visits: [Visit], at localities: [Int: Locality]) {
    let counts = Dictionary(visits.map { ($0.place, $0.items) }, uniquingKeysWith: +)
    let main = visits.filter { $0.place != nil }.max(on: { counts[$0.place] ?? 0 })?.place
    let centre = visits.filter { $0.place == main }.max(on: \.items)?.point
    let gathered = visits.map { visit in
      var visit = visit
      if let centre, centre.distance(to: visit.point) <= Self.outskirts { visit.place = main }
      return visit
    }
    self.init(gathered, at: localities)
  }
}
