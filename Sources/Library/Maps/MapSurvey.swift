import Basics
import Catalog
import Foundation
import Metadata
import Model

/// Finds what to write on a map: the clusters of a listing's photos, and the towns.
struct MapSurvey {
  /// Photos are counted in cells that are at most this many columns wide.
  private static let columnsOfCell = 2.0
  /// Two counts are joined if their middles are nearer than this many columns and rows. The widest count then still
  /// has a gap beside it.
  private static let joiningDistance = (columns: 7, rows: 2)
  /// The extent of the photos is first found in cells of about 80 km.
  private static let bitsOfOverview = 15
  private static let mostTowns = 150

  let index: ListingIndex

  /// Returns a view of the same size that shows all the photos.
  func fitting(_ view: MapView) throws -> MapView {
    let overview = try index.clusters(bits: Self.bitsOfOverview, latitudes: -90...90, longitudes: -180...180)
    // A mean can lie far from some of its photos, so a few cells are looked at more closely.
    guard overview.count <= 4 else { return view.fitted(to: overview.map(\.point)) }
    let details = try index.clusters(bits: Self.bitsOfOverview - 6, latitudes: -90...90, longitudes: -180...180)
    return view.fitted(to: details.map(\.point))
  }

  func contents(of view: MapView) throws -> MapContents {
    let clusters = try clusters(in: view)
    let matches = clusters.map { cluster in
      Coordinate(latitude: cluster.point.latitude, longitude: cluster.point.longitude).flatMap {
        Gazetteer.builtIn.match($0)?.locality
      }
    }
    return MapContents(view: view, clusters: clusters, places: matches, towns: Self.towns(in: view))
  }

  /// Joins each cell to a larger one nearby. A rim around the view is counted too, so that a cluster at the edge is
  /// whole.
  private func clusters(in view: MapView) throws -> [MapCluster] {
    let unitsPerColumn = Double(1 << MapPoint.bits) / Double(view.columnsOfWorld)
    let bits = Int(log2(unitsPerColumn * Self.columnsOfCell)).clamped(to: ListingIndex.cellSizes)
    let (across, down) = (Double(Self.joiningDistance.columns), Double(Self.joiningDistance.rows))
    let south = min(view.latitudes.lowerBound, view.latitude(atRow: Double(view.rows) + down))
    let cells = try index.clusters(
      bits: bits, latitudes: south...max(view.latitudes.upperBound, view.latitude(atRow: -down)),
      longitudes: view.longitude(atColumn: -across)...view.longitude(atColumn: Double(view.columns) + across))
    var clusters: [(cluster: MapCluster, column: Int, row: Int)] = []
    for cell in cells.sorted(on: { -$0.items }) {
      let (column, row) = view.cell(of: cell.point)
      func gap(_ index: Int) -> (columns: Int, rows: Int) {
        (abs(clusters[index].column - column), abs(clusters[index].row - row))
      }
      let near = clusters.indices.filter {
        gap($0).columns < Self.joiningDistance.columns && gap($0).rows < Self.joiningDistance.rows
      }
      if let nearest = near.min(on: { gap($0).columns + 2 * gap($0).rows }) {
        clusters[nearest].cluster.items += cell.items
        clusters[nearest].cluster.cells.corners += cell.cells.corners
      } else {
        clusters.append((cell, column, row))
      }
    }
    let shown = clusters.filter { (0..<view.columns).contains($0.column) && (0..<view.rows).contains($0.row) }
    return shown.map(\.cluster).sorted(on: { -$0.items })
  }

  /// Returns the largest town of each part of the view, so that one crowded corner does not get all the names.
  private static func towns(in view: MapView) -> [MapContents.Town] {
    let atlas = Atlas.builtIn
    let (latitudes, longitudes) = (view.latitudes, view.longitudes)
    let (width, height) = (longitudes.upperBound - longitudes.lowerBound, latitudes.upperBound - latitudes.lowerBound)
    let parts = (across: max(1, view.columns / 8), down: max(1, view.rows / 2))
    var largest = [Atlas.Town?](repeating: nil, count: parts.across * parts.down)
    atlas.forEachTown(latitudes: latitudes, longitudes: longitudes) { town in
      let east = (town.longitude - longitudes.lowerBound + 720).truncatingRemainder(dividingBy: 360) / width
      let north = (town.latitude - latitudes.lowerBound) / height
      guard !town.isDistrict, east < 1, (0..<1).contains(north) else { return }
      let part = Int(north * Double(parts.down)) * parts.across + Int(east * Double(parts.across))
      if town.size > largest[part]?.size ?? 0 { largest[part] = town }
    }
    return largest.compactMap { $0 }.sorted(on: { -Int($0.size) }).prefix(mostTowns).map {
      MapContents.Town(name: atlas.names(of: $0)[0], point: MapPoint(latitude: $0.latitude, longitude: $0.longitude))
    }
  }
}
