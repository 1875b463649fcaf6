import Basics
import Screen

/// Where the tiles of a grid go. It lays out only the rows that are asked for.
struct GridLayout {
  enum Shape {
    /// Every tile has this aspect ratio, and its picture is cropped to that.
    case even(aspect: Double)
    /// Each tile has the shape of its picture, which is nil until the tile is loaded.
    case own((_ tile: Int) -> PixelSize?)

    static var square: Shape { .even(aspect: 1) }
    static var cover: Shape { .even(aspect: 4 / 3) }

    fileprivate var usualAspect: Double {
      if case .even(let aspect) = self { aspect } else { JustifiedRows.usualAspect }
    }
  }

  /// A row at its place on the screen.
  struct PlacedRow {
    let row: GridRow
    /// The first line of its pictures.
    let y: Int
    let isWhole: Bool
  }

  /// The sizes that the user can step through, as the heights of a square tile.
  static let tileHeights = [5, 8, 11, 14, 18, 24]

  /// Stored faces would look soft if they grew higher than this.
  private static let tallestFace = 20
  private static let lowestFittedTile = 4
  /// The narrowest and the widest tile. A picture beyond these, such as a long screenshot, does not fill its tile.
  private static let aspects = 0.5...6.0
  /// A tile with captions is at least this many columns wide.
  private static let narrowestCaption = 14.0

  let area: Rect
  let sections: GridSections
  let captionLines: Int
  /// The height that the pictures were asked to have.
  let pictureHeight: Int
  /// A number of tiles that is more than are ever in view, and more than a block of rows has.
  let pageLength: Int
  private let shape: Shape
  private let cell: PixelSize
  private let plan: any RowPlan

  var count: Int { sections.tileCount }
  var fitsWhole: Bool {
    count <= pageLength && rows(from: 0).last.map { $0.isWhole && $0.row.tiles.upperBound == count } != false
  }

  /// The tiles have the size that the user wants, unless there are only a few. They then grow to fill the area.
  /// Even tiles also shrink a little if that brings all of them into view.
  /// - Parameter shrinksToFit: Whether the tiles shrink as far as it takes to have all in view together.
  init(
    _ list: [GridSection], in area: Rect, captionLines: Int = 0, shape: Shape = .square, shrinksToFit: Bool = false,
    _ context: Context
  ) {
    let sections = GridSections(list)
    func layout(_ height: Int) -> GridLayout {
      GridLayout(sections, in: area, captionLines: captionLines, shape: shape, height: height, cell: context.cell)
    }
    let usual = layout(Int((Double(context.tileHeight) / min(shape.usualAspect, 4 / 3)).rounded()))
    guard (1...usual.pageLength).contains(usual.count) else {
      self = usual
      return
    }
    let highest = shape.usualAspect == 1 ? min(area.height, Self.tallestFace) : area.height
    let slightlyLower = if case .even = shape { usual.pictureHeight * 3 / 4 } else { usual.pictureHeight }
    let lowest = min(shrinksToFit ? Self.lowestFittedTile : slightlyLower, usual.pictureHeight)
    // Most lists are too long for any size, which the smallest shows at once.
    let smallest = layout(lowest)
    guard smallest.fitsWhole else {
      self = shrinksToFit ? smallest : usual
      return
    }
    self = (lowest...max(lowest, highest)).reversed().lazy.map(layout).first(where: \.fitsWhole) ?? smallest
  }

  private init(_ sections: GridSections, in area: Rect, captionLines: Int, shape: Shape, height: Int, cell: PixelSize) {
    self.area = area
    self.sections = sections
    self.captionLines = captionLines
    self.shape = shape
    self.cell = cell
    // A line above and below a row, and a column on each side, are for the cursor. The last is for the position bar.
    let (width, tallest) = (max(2, area.width - 3), max(2, area.height - captionLines - 2))
    let height = height.clamped(to: 2...tallest)
    let tilesPerRow = max(1, Int(Double(width) * cell.aspect / (Double(height) * shape.usualAspect)))
    pictureHeight = height
    // Rows may be lower than they were asked to be, and upright photos are half as wide as the usual ones.
    pageLength = max(32, (tilesPerRow + 1) * max(2 * (area.height / height + 1), JustifiedRows.rowsPerBlock * 3 / 2))
    switch shape {
    case .even(let aspect):
      plan = EvenRows(sections, width: width, height: height, columnsPerLine: aspect / cell.aspect)
    case .own(let size):
      let narrowest = captionLines > 0 ? Self.narrowestCaption / Double(height) : 0
      plan = JustifiedRows(sections, width: width, height: height, tallest: tallest, tilesPerRow: tilesPerRow) { tile in
        max(narrowest, (Self.aspect(of: size(tile)) ?? shape.usualAspect).clamped(to: Self.aspects) / cell.aspect)
      }
    }
  }

  private static func aspect(of size: PixelSize?) -> Double? { size.flatMap { $0.shortSide > 0 ? $0.aspect : nil } }

  /// Returns the row of a tile, or nil if there is no such tile.
  func row(containing tile: Int) -> GridRow? { (0..<count).contains(tile) ? plan.row(containing: tile) : nil }
  func row(after other: GridRow) -> GridRow? { row(containing: other.tiles.upperBound) }
  func row(before other: GridRow) -> GridRow? { row(containing: other.tiles.lowerBound - 1) }

  /// Returns the rows that are in view, whole or in part, while this tile is in the top row.
  func rows(from top: Int) -> [PlacedRow] {
    var placed: [PlacedRow] = []
    var y = area.y
    var next = row(containing: top)
    while let row = next {
      if placed.isEmpty || !titledSections(of: row, isTop: false).isEmpty { y += 1 }
      guard y + 2 <= area.maxY || placed.isEmpty else { break }
      let end = y + row.height + captionLines + 1
      placed.append(PlacedRow(row: row, y: y, isWhole: end <= area.maxY))
      y = end
      next = y < area.maxY ? self.row(after: row) : nil
    }
    // A list that leaves room stands a little above the middle.
    guard placed.first?.row.tiles.lowerBound == 0, placed.last?.row.tiles.upperBound == count, y < area.maxY else {
      return placed
    }
    return placed.map { PlacedRow(row: $0.row, y: $0.y + (area.maxY - y) * 2 / 5, isWhole: true) }
  }

  /// Returns the first tile of the earliest top row with which this row is whole.
  func top(endingWith bottom: GridRow) -> Int {
    var top = bottom
    while let earlier = row(before: top), shows(bottom, from: earlier.tiles.lowerBound) { top = earlier }
    return top.tiles.lowerBound
  }

  func shows(_ row: GridRow, from top: Int) -> Bool {
    rows(from: top).contains { $0.isWhole && $0.row.tiles == row.tiles }
  }

  /// Returns the sections whose titles stand above a row. The top row shows its first section's title even in the middle
  /// of that section.
  func titledSections(of row: GridRow, isTop: Bool) -> [Int] {
    guard let first = sections.number(ofSectionWith: row.tiles.lowerBound),
      let last = sections.number(ofSectionWith: row.tiles.upperBound - 1)
    else { return [] }
    return (first...last).filter { sections.all[$0].title != nil && (isTop || row.tiles.contains(sections.starts[$0])) }
  }

  /// Returns the rectangle of a tile's picture, without its captions.
  func rect(of tile: Int, in row: GridRow, atLine y: Int) -> Rect {
    let columns = row.columns(of: tile)
    return Rect(x: area.x + 1 + columns.lowerBound, y: y, width: columns.count, height: row.height)
  }

  /// Returns the part of a tile that its picture takes. That is all of it, unless the picture is too narrow or too wide.
  func pictureRect(of tile: Int, in rect: Rect) -> Rect {
    guard case .own(let size) = shape, let aspect = Self.aspect(of: size(tile)) else { return rect }
    let width = Double(rect.height) * aspect / cell.aspect
    guard abs(width - Double(rect.width)) > 1 + 0.05 * width else { return rect }
    let height = Double(rect.height) * Double(rect.width) / width
    return rect.centred(Size(width: max(1, Int(width.rounded())), height: max(1, Int(height.rounded()))))
  }

  func pixelSize(of rect: Rect) -> PixelSize {
    PixelSize(width: rect.width * cell.width, height: rect.height * cell.height)
  }
}
