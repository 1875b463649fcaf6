import Basics

/// One row of a grid.
struct GridRow {
  let tiles: Range<Int>
  /// The columns of each tile, counted from the left end of the row.
  let columns: [Range<Int>]
  /// The height of the pictures.
  let height: Int

  func columns(of tile: Int) -> Range<Int> { columns[tile - tiles.lowerBound] }

  func tile(nearest column: Int) -> Int {
    tiles.min(on: { max(columns(of: $0).lowerBound - column, column - columns(of: $0).upperBound + 1) })
      ?? tiles.lowerBound
  }
}

/// Breaks the tiles of a grid into rows. Finding a row must not take longer in a longer list.
protocol RowPlan {
  func row(containing tile: Int) -> GridRow
}

/// Rows of tiles that all have one size, such as faces and covers.
struct EvenRows: RowPlan {
  /// Two columns are about as wide as the line between two rows is high.
  private static let gap = 2
  /// A tile may be this much wider or narrower than its shape, so that the tiles fill a row.
  private static let mostStretch = 1.12

  private let runs: [Range<Int>]
  private let columns: [Range<Int>]
  private let height: Int

  /// - Parameter columnsPerLine: How many columns a tile needs for each line of its height.
  init(_ sections: GridSections, width: Int, height wanted: Int, columnsPerLine: Double) {
    let ideal = Double(wanted) * columnsPerLine
    let count = max(1, Int(Double(width + Self.gap) / (ideal + Double(Self.gap)) + 0.4))
    let tileWidth = max(2, min((width + Self.gap) / count - Self.gap, Int(ideal * Self.mostStretch)))
    height = max(2, min(wanted, Int(Double(tileWidth) * Self.mostStretch / columnsPerLine)))
    let step = tileWidth + min((width - count * tileWidth) / max(1, count - 1), 2 * Self.gap)
    // A list that has only one row stands in the middle.
    let used = min(count, sections.tileCount)
    let margin = max(0, width - (used - 1) * step - tileWidth) / 2
    columns = (0..<count).map { margin + $0 * step..<margin + $0 * step + tileWidth }
    runs = sections.runs { run, section in run + section <= count }
  }

  func row(containing tile: Int) -> GridRow {
    let run = runs[runs.bisectForLastIndex(where: { $0.lowerBound <= tile }) ?? 0]
    let start = tile - (tile - run.lowerBound) % columns.count
    let tiles = start..<min(start + columns.count, run.upperBound)
    return GridRow(tiles: tiles, columns: Array(columns.prefix(tiles.count)), height: height)
  }
}
