/// Some square cells of the map, all of one size.
package struct MapCells: Hashable, Sendable {
  /// A cell is this many bits of a `MapPoint` wide.
  package let bits: Int
  /// The south-western corner of each cell.
  package var corners: [MapPoint]

  package init(bits: Int, corners: [MapPoint]) {
    self.bits = bits
    self.corners = corners
  }
}

/// Photos and videos that lie too close together to be counted apart at the map's scale.
package struct MapCluster: Equatable, Sendable {
  package static let longestLabel = 4

  /// Where most of them are.
  package let point: MapPoint
  package var items: Int
  package var cells: MapCells

  package init(point: MapPoint, items: Int, cells: MapCells) {
    self.point = point
    self.items = items
    self.cells = cells
  }

  /// The number in at most `longestLabel` characters, so that it hides little of the map.
  package var label: String {
    items < 10_000 ? "\(items)" : items < 1_000_000 ? "\(items / 1000)k" : "\(items / 1_000_000)M"
  }
}

/// What is written on a map.
package struct MapContents: Equatable, Sendable {
  package struct Town: Equatable, Sendable {
    package let name: String
    package let point: MapPoint

    package init(name: String, point: MapPoint) {
      self.name = name
      self.point = point
    }
  }

  package let view: MapView
  /// The clusters in view, the largest first.
  package let clusters: [MapCluster]
  /// The name of each cluster's place, no more exact than the scale allows.
  package let places: [Locality?]
  /// The towns in view, the most worth naming first. There are more of them than fit.
  package let towns: [Town]

  package init(view: MapView, clusters: [MapCluster], places: [Locality?], towns: [Town]) {
    self.view = view
    self.clusters = clusters
    self.places = places
    self.towns = towns
  }
}
