import Basics
import Foundation
import Model

/// Names a position from the outlines and the towns around it. docs/methods/places.md gives the method.
package struct Gazetteer: Sendable {
  package struct Match: Hashable, Sendable {
    package var locality: Locality
    /// What else the town is called.
    package var otherNames: [String]
    /// The time zone's identifier, or an empty string if that is not known.
    package var zone: String

    package init(locality: Locality, otherNames: [String] = [], zone: String = "") {
      self.locality = locality
      self.otherNames = otherNames
      self.zone = zone
    }
  }

  /// How far a position is from a country or a region, in kilometres.
  private struct Claim {
    /// How much the distance to a town counts beside that to an outline.
    private static let weightOfTowns = 0.4
    /// A town that is farther away than this is no better evidence than none.
    private static let farthestTown = 50.0

    var outline = Double.infinity
    var town = Double.infinity

    /// A town proves that its country reaches at least that far, whatever the coarse outline says.
    var distance: Double { min(outline, town) }
    var cost: Double { distance + Self.weightOfTowns * log(min(town, Self.farthestTown) + 1) }
  }

  package static let builtIn = Gazetteer(atlas: .builtIn)

  /// A country is named only if its cost is lower than that of every other by this much.
  private static let leastLead = 1.55
  /// A position this near to a town's centre is in that town's country, unless a foreign town is almost as near.
  private static let townCentre = 0.8
  private static let foreignTownFactor = 3.0
  /// How far beyond a town's edge a position still gets its name.
  private static let townReach = 20.0
  /// How far offshore a position still gets a region.
  private static let regionReach = 25.0
  /// A town may name a position if its region's cost is at most this far above the lowest.
  private static let regionTolerance = 2.0

  private let atlas: Atlas
  private let outlinedCountries: Set<Int>
  private let countryNames: Set<String>

  private init(atlas: Atlas) {
    self.atlas = atlas
    outlinedCountries = Set(atlas.rings.map { atlas.regions[$0.region].countryNumber })
    countryNames = Set(atlas.regions.compactMap(\.country).unique.map(\.folded))
  }

  /// Returns the place at a position, or nil on the open sea.
  /// - Parameter ignored: The number of a town to leave out, so that it can be judged by the others alone.
  package func match(_ position: Coordinate, ignoring ignored: Int? = nil) -> Match? {
    let vicinity = Vicinity(of: position, in: atlas, ignoring: ignored)
    var regions = vicinity.outlines.mapValues { Claim(outline: $0) }
    for (town, distance) in vicinity.towns where regions[town.region]?.town ?? .infinity > distance {
      regions[town.region, default: Claim()].town = distance
    }
    let country = country(among: regions, near: vicinity)
    if let country { regions = regions.filter { atlas.regions[$0.key].countryNumber == country } }
    let zone = vicinity.towns.first { regions[$0.town.region] != nil }.map { atlas.zone(of: $0.town) } ?? ""
    let countryName = country == nil ? nil : regions.keys.first.flatMap { atlas.regions[$0].country }
    if let town = town(in: regions, near: vicinity) {
      let names = atlas.names(of: town)
      let region = countryName == nil ? nil : atlas.regions[town.region].name
      return Match(
        locality: Locality(town: names[0], region: region, country: countryName), otherNames: Array(names.dropFirst()),
        zone: zone)
    }
    guard let countryName, let (region, claim) = regions.min(on: \.value.cost) else { return nil }
    let regionName = claim.distance <= Self.regionReach ? atlas.regions[region].name : nil
    return Match(locality: Locality(town: nil, region: regionName, country: countryName), zone: zone)
  }

  /// Returns the number of the position's country, or nil if that is in doubt.
  private func country(among regions: [Int: Claim], near vicinity: Vicinity) -> Int? {
    if let (nearest, distance) = vicinity.towns.first, distance <= Self.townCentre {
      let own = atlas.regions[nearest.region].countryNumber
      let foreign = vicinity.towns.first { atlas.regions[$0.town.region].countryNumber != own }
      if foreign?.distance ?? .infinity >= distance * Self.foreignTownFactor { return own }
    }
    var countries: [Int: Claim] = [:]
    for (region, claim) in regions {
      // The Vatican is too small to have an outline, and must not put the middle of Rome in doubt.
      guard case let country = atlas.regions[region].countryNumber, outlinedCountries.contains(country) else {
        continue
      }
      let known = countries[country] ?? Claim()
      countries[country] = Claim(outline: min(known.outline, claim.outline), town: min(known.town, claim.town))
    }
    let ranked = countries.sorted(on: \.value.cost)
    guard let first = ranked.first else { return nil }
    return ranked.dropFirst().allSatisfy { $0.value.cost - first.value.cost >= Self.leastLead } ? first.key : nil
  }

  /// GeoNames gives a town no outline, so each is treated as a disc. Inside discs, the distance is measured in radii,
  /// and outside, from the edge.
  private func town(in regions: [Int: Claim], near vicinity: Vicinity) -> Atlas.Town? {
    let lowestCost = regions.filter { atlas.regions[$0.key].name != nil }.values.map(\.cost).min() ?? .infinity
    var best: (town: Atlas.Town, gap: Double)?
    for (town, distance) in vicinity.towns {
      let radius = town.radius
      let gap = distance <= radius ? distance / radius - 1 : distance - radius
      guard gap < best?.gap ?? Self.townReach, let claim = regions[town.region] else { continue }
      if atlas.regions[town.region].name == nil || claim.cost <= lowestCost + Self.regionTolerance {
        best = (town, gap)
      }
    }
    return best?.town
  }
}

// MARK: Typed places

extension Gazetteer {
  /// Returns the place of a file that has both a position and a typed place. What was typed wins, and the position
  /// fills in only what does not contradict it.
  package func match(_ position: Coordinate, typedAs typed: Locality?) -> Match? {
    let found = match(position)
    guard let typed else { return found }
    var result = Match(locality: typed, zone: found?.zone ?? "")
    guard let found, mayBeSameCountry(typed.country, found.locality.country) else { return result }
    let townNames = ([found.locality.town].compactMap { $0 } + found.otherNames)
    let isSameTown = townNames.contains { $0.folded == typed.town?.folded }
    let isSameRegion = typed.region == nil || typed.region?.folded == found.locality.region?.folded
    let takesTown = typed.town == nil && isSameRegion
    result.locality = Locality(
      town: takesTown ? found.locality.town : typed.town, region: typed.region ?? found.locality.region,
      country: typed.country ?? found.locality.country)
    // A place that was typed in another language is still found by its English names.
    result.otherNames =
      (takesTown || isSameTown ? townNames + [found.locality.region] : []).compactMap { $0 }
      + [found.locality.country].compactMap { $0 }
    return result
  }

  /// A name that the atlas does not know is taken to be the same country's in another language.
  private func mayBeSameCountry(_ typed: String?, _ found: String?) -> Bool {
    guard let typed = typed?.folded, let found = found?.folded else { return true }
    return typed == found || !countryNames.contains(typed)
  }
}
