import Basics
import Catalog
import Foundation
import Metadata
import Model

/// Finds what to write on a map: the clusters of a listing's photos, and the towns.
struct MapSurvey {
  /// Photos are counted in cells that are at most this many columns wide.
  private static let columnsOfCell = 2.0
  /// The rim around the view, in columns and rows, from which photos can join a cluster inside it.
  private static let rim = (columns: 7.0, rows: 2.0)
  /// The extent of the photos is first found in cells of about 80 km.
  private static let bitsOfOverview = 15
  private static let mostTowns = 150
  /// In a view of this many kilometres, a cluster covers more than a town, and in the next more than a region.
  private static let widthOfTowns = 1000.0
  private static let widthOfRegions = 3000.0

  let index: ListingIndex

  /// Returns a view of the same size that shows all the photos.
  func fitting(_ view: MapView) throws -> MapView {
    func fitted(toCellsOf bits: Int) throws -> MapView {
      view.fitted(to: try index.clusters(bits: bits, latitudes: -90...90, longitudes: -180...180).map(\.point))
    }
    // The mean of a large cell can lie far from some of its photos, so a close view is fitted again to smaller ones.
    let rough = try fitted(toCellsOf: Self.bitsOfOverview)
    return Self.bitsOfCell(in: rough) < Self.bitsOfOverview ? try fitted(toCellsOf: Self.bitsOfCell(in: rough)) : rough
  }

  private static func bitsOfCell(in view: MapView) -> Int {
    let unitsPerColumn = Double(1 << MapPoint.bits) / Double(view.columnsOfWorld)
    return Int(log2(unitsPerColumn * columnsOfCell)).clamped(to: ListingIndex.cellSizes)
  }

  func contents(of view: MapView) throws -> MapContents {
    let clusters = try clusters(in: view)
    let places = clusters.map { Self.place(at: $0.point, in: view) }
    let visited = zip(clusters, places).compactMap { cluster, place in
      place?.town.map { MapContents.Town(name: $0, point: cluster.point) }
    }
    var named: Set<String> = []
    let towns = (visited + Self.towns(in: view)).filter { named.insert($0.name).inserted }
    return MapContents(view: view, clusters: clusters, places: places, towns: towns)
  }

  private static func place(at point: MapPoint, in view: MapView) -> Locality? {
    let position = Coordinate(latitude: point.latitude, longitude: point.longitude)
    guard let place = position.flatMap({ Gazetteer.builtIn.match($0)?.locality }) else { return nil }
    let width = view.widthInKilometres
    let wider = Locality(
      town: width < widthOfTowns ? place.town : nil, region: width < widthOfRegions ? place.region : nil,
      country: place.country)
    return wider.names.isEmpty ? nil : wider
  }

  /// Joins each cell to a larger one whose count it would touch. A rim around the view is counted too, so that a
  /// cluster at the edge is whole.
  private func clusters(in view: MapView) throws -> [MapCluster] {
    let (across, down) = Self.rim
    let south = min(view.latitudes.lowerBound, view.latitude(atRow: Double(view.rows) + down))
    let cells = try index.clusters(
      bits: Self.bitsOfCell(in: view), latitudes: south...max(view.latitudes.upperBound, view.latitude(atRow: -down)),
      longitudes: view.longitude(atColumn: -across)...view.longitude(atColumn: Double(view.columns) + across))
    // No count is longer than the sum of all, and each has a space on either side.
    let widestLabel = min("\(cells.reduce(0) { $0 + $1.items })".count, MapCluster.longestLabel) + 2
    var clusters: [(cluster: MapCluster, column: Int, row: Int)] = []
    for cell in cells.sorted(on: { -$0.items }) {
      let (column, row) = view.cell(of: cell.point)
      func gap(_ index: Int) -> (columns: Int, rows: Int) {
        (abs(clusters[index].column - column), abs(clusters[index].row - row))
      }
      let near = clusters.indices.filter { gap($0).columns <= widestLabel && gap($0).rows <= 1 }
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
