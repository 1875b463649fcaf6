import Basics
import Foundation

/// The part of the world that a map shows, in Mercator's projection. It is measured in the cells of the terminal.
package struct MapView: Hashable, Sendable {
  /// The projection has no poles, so the map ends at this latitude.
  private static let farthestLatitude = 85.0
  /// At the closest zoom, a column is about 40 metres wide.
  private static let mostColumnsOfWorld = 1 << 20
  /// A view that is fitted to some photos shows at least this many kilometres around them.
  private static let leastFittedWidth = 40.0
  private static let margin = (columns: 8.0, rows: 2.0)

  package let columns: Int
  package let rows: Int
  /// The height of a row, in columns.
  private let rowHeight: Double
  /// The length of the equator, in columns.
  package private(set) var columnsOfWorld: Int
  /// The distance of the left edge from the date line, and of the top edge from the equator.
  private var left = 0
  private var top = 0

  /// Makes a view of the whole world.
  package init(columns: Int, rows: Int, cell: PixelSize) {
    self.columns = max(columns, 1)
    self.rows = max(rows, 1)
    rowHeight = 1 / cell.aspect
    columnsOfWorld = self.columns
    centre(on: MapPoint(latitude: 30, longitude: 10))
  }

  // MARK: Projection

  /// Returns the column of a longitude. Adding `columnsOfWorld` gives the same meridian again.
  package func column(ofLongitude longitude: Double) -> Double {
    (longitude + 180) / 360 * Double(columnsOfWorld) - Double(left)
  }

  package func row(ofLatitude latitude: Double) -> Double {
    let radians = latitude.clamped(to: -Self.farthestLatitude...Self.farthestLatitude) * .pi / 180
    return -asinh(tan(radians)) * rowsPerRadian - Double(top)
  }

  /// Returns a longitude that may lie beyond 180°.
  package func longitude(atColumn column: Double) -> Double {
    (column + Double(left)) / Double(columnsOfWorld) * 360 - 180
  }

  package func latitude(atRow row: Double) -> Double { atan(sinh(-(row + Double(top)) / rowsPerRadian)) * 180 / .pi }

  /// Returns the cell of a point, on the side of the date line that is nearer to the middle of the view.
  package func cell(of point: MapPoint) -> (column: Int, row: Int) {
    let middle = Double(columns) / 2
    let offset = (column(ofLongitude: point.longitude) - middle).remainder(dividingBy: Double(columnsOfWorld))
    return (Int((middle + offset).rounded(.down)), Int(row(ofLatitude: point.latitude).rounded(.down)))
  }

  private var rowsPerRadian: Double { Double(columnsOfWorld) / (2 * .pi) / rowHeight }

  package var latitudes: ClosedRange<Double> {
    // The positions beyond the map's ends are drawn on its ends.
    let ends = [Double(rows), 0].map(latitude(atRow:)).map { abs($0) >= Self.farthestLatitude ? $0 / abs($0) * 90 : $0 }
    return ends[0]...ends[1]
  }

  package var longitudes: ClosedRange<Double> { longitude(atColumn: 0)...longitude(atColumn: Double(columns)) }

  package var middle: MapPoint { point(atColumn: columns / 2, row: rows / 2) }

  package var widthInKilometres: Double {
    Double(columns) / Double(columnsOfWorld) * 360 * Coordinate.kilometresPerDegree * cos(middle.latitude * .pi / 180)
  }

  package func point(atColumn column: Int, row: Int) -> MapPoint {
    MapPoint(latitude: latitude(atRow: Double(row) + 0.5), longitude: longitude(atColumn: Double(column) + 0.5))
  }

  // MARK: Moving

  package mutating func pan(columns east: Int, rows south: Int) {
    left = ((left + east) % columnsOfWorld + columnsOfWorld) % columnsOfWorld
    let northEnd = Int((row(ofLatitude: 90) + Double(top)).rounded(.down))
    let lowest = -northEnd - rows
    top = lowest < northEnd ? -rows / 2 : (top + south).clamped(to: northEnd...lowest)
  }

  /// Doubles or halves the scale, and keeps this point in its cell. It does nothing at the closest or the widest zoom.
  package mutating func zoom(in isCloser: Bool, around point: MapPoint) {
    let wanted = isCloser ? columnsOfWorld * 2 : max(columnsOfWorld / 2, columns)
    guard wanted != columnsOfWorld, wanted <= Self.mostColumnsOfWorld else { return }
    let before = cell(of: point)
    columnsOfWorld = wanted
    move(point, toColumn: before.column, row: before.row)
  }

  package mutating func centre(on point: MapPoint) { move(point, toColumn: columns / 2, row: rows / 2) }

  private mutating func move(_ point: MapPoint, toColumn column: Int, row: Int) {
    let now = cell(of: point)
    pan(columns: now.column - column, rows: now.row - row)
  }

  /// Returns a view of another size, with the same middle and scale.
  package func resized(columns: Int, rows: Int, cell: PixelSize) -> MapView {
    var view = MapView(columns: columns, rows: rows, cell: cell)
    guard (view.columns, view.rows, view.rowHeight) != (self.columns, self.rows, rowHeight) else { return self }
    view.columnsOfWorld = max(columnsOfWorld, view.columns)
    view.centre(on: middle)
    return view
  }

  /// Returns the closest view that shows all the points. It goes across the date line if that is the shorter way.
  package func fitted(to points: [MapPoint]) -> MapView {
    var view = self
    view.columnsOfWorld = columns
    let longitudes = points.map(\.longitude).sorted()
    guard let first = longitudes.first, let south = points.map(\.latitude).min(),
      let north = points.map(\.latitude).max(),
      let gap = zip(longitudes, longitudes.dropFirst() + [first + 360]).max(on: { $0.1 - $0.0 })
    else { return view }
    let width = 360 - (gap.1 - gap.0)
    let middleRow = (view.row(ofLatitude: north) + view.row(ofLatitude: south)) / 2
    let middle = MapPoint(latitude: view.latitude(atRow: middleRow), longitude: gap.1 + width / 2)
    // A margin leaves room for the counts of the outermost points.
    let factors = [
      (Double(columns) - 2 * Self.margin.columns) / (width / 360 * Double(columns)),
      (Double(rows) - 2 * Self.margin.rows) / (view.row(ofLatitude: south) - view.row(ofLatitude: north)),
      360 * Coordinate.kilometresPerDegree * cos(middle.latitude * .pi / 180) / Self.leastFittedWidth,
    ]
    view.columnsOfWorld = Int(Double(columns) * max(1, factors.filter(\.isFinite).min() ?? 1))
    view.centre(on: middle)
    return view
  }
}
