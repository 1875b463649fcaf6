import Basics
import Database
import Model

extension ListingIndex {
  /// The sizes of the smallest and the largest cells that `map_cell` counts, in bits of a `MapPoint`.
  package static let cellSizes = 6...18

  /// Returns a cluster for each cell of this size that the ranges touch and that holds any of the listing's items.
  /// The longitudes may run past the date line.
  package func clusters(bits: Int, latitudes: ClosedRange<Double>, longitudes: ClosedRange<Double>) throws
    -> [MapCluster]
  {
    let southWest = MapPoint(latitude: latitudes.lowerBound, longitude: longitudes.lowerBound)
    let northEast = MapPoint(latitude: latitudes.upperBound, longitude: longitudes.upperBound)
    let (south, north) = ((southWest.y >> bits) << bits, northEast.y | ((1 << bits) - 1))
    let (west, east) = (southWest.x >> bits, northEast.x >> bits)
    let cells: SQL
    if query == nil && listing.kind == nil {
      // The kept cells are at most this size, so each lies in one of those that are asked for.
      let kept = try connection.count("SELECT max(bits) FROM map_grid WHERE bits <= \(bits)")
      cells = """
        SELECT x << bits AS x, y << bits AS y, items, sum_x, sum_y FROM map_cell
        WHERE bits = \(kept) AND map_cell.y BETWEEN \(south >> kept) AND \(north >> kept)
        """
    } else {
      cells = """
        SELECT map_x AS x, map_y AS y, 1 AS items, map_x AS sum_x, map_y AS sum_y FROM item
        WHERE +map_y BETWEEN \(south) AND \(north) AND \(sql: try condition(perFile: false))
        """
    }
    let isWholeWorld = longitudes.upperBound - longitudes.lowerBound > 180
    let isInView: SQL =
      isWholeWorld
      ? "1" : west <= east ? "cell_x BETWEEN \(west) AND \(east)" : "(cell_x >= \(west) OR cell_x <= \(east))"
    return try connection.rows(
      """
      SELECT x >> \(bits) AS cell_x, y >> \(bits) AS cell_y, sum(items) AS total, sum(sum_x) / sum(items) AS mean_x,
        sum(sum_y) / sum(items) AS mean_y
      FROM (\(sql: cells)) WHERE \(sql: isInView) GROUP BY cell_y, cell_x
      """
    ) { row in
      let corner = try MapPoint(x: row["cell_x", as: Int.self] << bits, y: row["cell_y", as: Int.self] << bits)
      return try MapCluster(
        point: MapPoint(x: row["mean_x"], y: row["mean_y"]), items: row["total"],
        cells: MapCells(bits: bits, corners: [corner]))
    }
  }
}
