import Basics
import Metadata

/// How often a position near a border gets the right country.
enum Borders {
  /// Judges each of the atlas's towns that lies within 20 km of another country's outline, without its own row.
  static func score() -> [String: Double] {
    let atlas = Atlas.builtIn
    var (total, right, wrong) = (0.0, 0.0, 0.0)
    atlas.forEachTown(latitudes: -90...90, longitudes: -180...180) { town in
      guard let position = Coordinate(latitude: town.latitude, longitude: town.longitude) else { return }
      let own = atlas.regions[town.region].country
      let isNearBorder = Vicinity(of: position, in: atlas).outlines.contains { region, distance in
        distance <= 20 && ![own, nil].contains(atlas.regions[region].country)
      }
      guard isNearBorder else { return }
      let found = Gazetteer.builtIn.match(position, ignoring: town.number)?.locality.country
      total += 1
      right += found == own ? 1 : 0
      wrong += found != own && found != nil ? 1 : 0
    }
    return ["towns": total, "right": right / total, "wrong": wrong / total]
  }
}
