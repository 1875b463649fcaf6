import Basics
import Foundation
import Model

/// Names a position after the town that it lies in.
///
/// GeoNames gives each town a point and a population, but no outline. The nearest point often belongs to a suburb or an
/// enclave. So each town is treated as a disc that is large enough for its people, and distances are measured in its
/// radii.
package struct Gazetteer: Sendable {
  struct Town: Sendable {
    let name: String
    /// The town's other names in UTF-8, separated by commas.
    let otherNames: ArraySlice<UInt8>
    let region: String?
    let country: String
    let centre: Coordinate
    let population: Int
    let isCapital: Bool
    let zone: String

    /// The radius of the town's disc, in kilometres.
    fileprivate var radius: Double {
      (Double(max(population, leastPopulation)) / peoplePerSquareKilometre / .pi).squareRoot()
    }
  }

  package struct Match: Hashable, Sendable {
    package let locality: Locality
    /// What else the town and its country are called.
    package let otherNames: ArraySlice<UInt8>
    package let zone: String

    package init(locality: Locality, otherNames: ArraySlice<UInt8>, zone: String) {
      self.locality = locality
      self.otherNames = otherNames
      self.zone = zone
    }
  }

  private static let peoplePerSquareKilometre = 4000.0
  /// The population that a smaller town is treated as having. GeoNames also lists tiny capitals, whose discs would
  /// otherwise not cover their own centres.
  private static let leastPopulation = 15_000
  /// How many kilometres beyond a town's edge a position still gets the name of the town, its region and its country.
  private static let townReach = 20.0
  private static let regionReach = 110.0
  private static let countryReach = 200.0
  /// A town this near to a larger one's centre, in that one's radii, is one of its boroughs.
  private static let boroughReach = 0.4
  private static let kilometresPerDegree = 111.2

  /// The towns, grouped by whole degree of latitude.
  private let bands: [Int: [Town]]

  init(_ towns: [Town]) { bands = Dictionary(grouping: towns) { Int($0.centre.latitude.rounded(.down)) } }

  /// Returns the place at a position, or nil on the open sea and in the wilderness.
  package func match(_ position: Coordinate) -> Match? {
    let near = towns(near: position)
    let inside = near.filter { $0.distance <= $0.town.radius }.min {
      $0.distance / $0.town.radius < $1.distance / $1.town.radius
    }
    guard let (nearest, distance) = inside ?? near.min(on: { $0.distance - $0.town.radius }) else { return nil }
    guard distance - nearest.radius <= Self.townReach else {
      let region = distance - nearest.radius <= Self.regionReach ? nearest.region : nil
      let locality = Locality(town: nil, region: region, country: nearest.country)
      return Match(locality: locality, otherNames: [], zone: nearest.zone)
    }
    let cities = near.map(\.town).filter { city in
      city.country == nearest.country && city.region == nearest.region
        && Self.distance(city.centre, nearest.centre) < city.radius * Self.boroughReach
    }
    let town = cities.max { ($0.population, $0.isCapital ? 1 : 0) < ($1.population, $1.isCapital ? 1 : 0) } ?? nearest
    let locality = Locality(town: town.name, region: town.region, country: town.country)
    return Match(locality: locality, otherNames: town.otherNames, zone: town.zone)
  }

  private func towns(near position: Coordinate) -> [(town: Town, distance: Double)] {
    // The largest towns have a radius of under half a degree.
    let reach = Self.countryReach / Self.kilometresPerDegree + 0.5
    var near: [(town: Town, distance: Double)] = []
    for band in Int((position.latitude - reach).rounded(.down))...Int((position.latitude + reach).rounded(.down)) {
      for town in bands[band] ?? [] {
        let distance = Self.distance(position, town.centre)
        if distance - town.radius <= Self.countryReach { near.append((town, distance)) }
      }
    }
    return near
  }

  /// Returns the distance in kilometres on a flat map, which is accurate enough over these distances.
  private static func distance(_ one: Coordinate, _ other: Coordinate) -> Double {
    let east = abs(one.longitude - other.longitude)
    let across = min(east, 360 - east) * cos(one.latitude * .pi / 180)
    let north = one.latitude - other.latitude
    return (across * across + north * north).squareRoot() * kilometresPerDegree
  }
}
