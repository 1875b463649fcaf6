import Basics

/// Rows of photos in their own shapes, each as high as it takes to fill the width.
///
/// Only the photos around the cursor are loaded, so the list is first cut into blocks by its counts alone. Each block is
/// broken into full rows by itself, as a paragraph is into lines. A row is therefore the same from wherever the user
/// comes, and costs the same in any library.
final class JustifiedRows: RowPlan {
  /// A block has about this many rows, among which the photos that would be left over are spread.
  static let rowsPerBlock = 6
  /// The shape that a photo is given until it is loaded.
  static let usualAspect = 4.0 / 3

  private static let gap = 1
  /// Heights are whole lines, so a photo may be made this much wider or narrower. The gaps take up the rest.
  private static let mostStretch = 1.04
  /// A row that would be higher than this, against the wanted height, stays short instead.
  private static let mostGrowth = 1.45

  // A row costs about the square of the share by which its height differs from the wanted one, and these.
  /// The cost of an empty row, of which a row that stays short at the end of its block pays its share.
  private static let costOfShortEnd = 0.5
  /// The same for any other row.
  private static let costOfHole = 3.0
  /// The cost of a section that begins in the middle of a row and goes on in the next.
  private static let costOfBrokenSection = 0.1

  private let sections: GridSections
  private let runs: [Range<Int>]
  private let blockLength: Int
  private let width: Int
  private let wantedHeight: Int
  private let tallest: Int
  private let columnsPerLine: (_ tile: Int) -> Double
  private var rowsByBlock: [Int: [GridRow]] = [:]

  /// - Parameter columnsPerLine: Gives the columns that a tile needs for each line of its height.
  init(
    _ sections: GridSections, width: Int, height: Int, tallest: Int, tilesPerRow: Int,
    columnsPerLine: @escaping (_ tile: Int) -> Double
  ) {
    self.sections = sections
    self.width = width
    self.columnsPerLine = columnsPerLine
    self.tallest = min(tallest, Int(Double(height) * Self.mostGrowth))
    wantedHeight = height
    blockLength = tilesPerRow * Self.rowsPerBlock
    runs = sections.runs { run, _ in run < tilesPerRow * Self.rowsPerBlock / 2 }
  }

  func row(containing tile: Int) -> GridRow {
    let block = block(containing: tile)
    let rows = rowsByBlock[block.lowerBound] ?? rows(of: block)
    rowsByBlock[block.lowerBound] = rows
    return rows.first { $0.tiles.contains(tile) } ?? rows[0]
  }

  /// The last block of a run also takes the tiles that are too few for another.
  private func block(containing tile: Int) -> Range<Int> {
    let run = runs[runs.bisectForLastIndex(where: { $0.lowerBound <= tile }) ?? 0]
    let lastNumber = max(0, (run.count + blockLength / 2) / blockLength - 1)
    let number = min((tile - run.lowerBound) / blockLength, lastNumber)
    let start = run.lowerBound + number * blockLength
    return start..<(number == lastNumber ? run.upperBound : start + blockLength)
  }

  /// Returns the rows whose costs have the lowest sum.
  private func rows(of block: Range<Int>) -> [GridRow] {
    let shapes = block.map(columnsPerLine)
    let sectionOf = block.map { sections.tiles(ofSection: sections.number(ofSectionWith: $0) ?? 0) }
    // For each number of tiles, the cheapest way to lay them out, and where its last row starts.
    var best: [(cost: Double, start: Int)] = [(0, 0)]
    for end in 1...shapes.count {
      var choice = (cost: Double.infinity, start: end - 1)
      var shape = 0.0
      for start in (0..<end).reversed() {
        shape += shapes[start]
        let (height, fill) = fit(shape, count: end - start)
        if height < wantedHeight / 2 && start < end - 1 { break }
        let section = sectionOf[end - 1]
        let breaksSection = section.lowerBound > block.lowerBound + start && section.upperBound > block.lowerBound + end
        let misfit = Double((height - wantedHeight) * (height - wantedHeight)) / Double(height * wantedHeight)
        let cost =
          best[start].cost + misfit
          + (1 - fill) * (end == shapes.count ? Self.costOfShortEnd : Self.costOfHole)
          + (breaksSection ? Self.costOfBrokenSection : 0)
        if cost < choice.cost { choice = (cost, start) }
      }
      best.append(choice)
    }
    let ends = sequence(first: shapes.count) { best[$0].start > 0 ? best[$0].start : nil }.reversed()
    return ends.map { end in row(of: shapes[best[end].start..<end], from: block.lowerBound + best[end].start) }
  }

  /// Returns the height of a row, and the share of the width that its pictures then fill.
  /// - Parameter shape: The columns that the pictures need together for each line of their height.
  private func fit(_ shape: Double, count: Int) -> (height: Int, fill: Double) {
    let exact = Double(width - (count - 1) * Self.gap) / shape
    let fitting = max(1, Int(exact * Self.mostStretch))
    let height = fitting <= tallest ? fitting : min(wantedHeight, tallest)
    return (height, exact > 0 ? min(1, Double(height) * Self.mostStretch / exact) : 1)
  }

  private func row(of shapes: ArraySlice<Double>, from first: Int) -> GridRow {
    let shape = shapes.reduce(0, +)
    let room = Double(width - (shapes.count - 1) * Self.gap)
    let (height, fill) = fit(shape, count: shapes.count)
    let isShort = Int(room / shape * Self.mostStretch) > height
    let scale = isShort ? Double(height) : room * fill / shape
    let spread = isShort ? 0 : room * (1 - fill) / Double(max(1, shapes.count - 1))
    // A list that has only one row stands in the middle.
    var x = isShort && shapes.count == sections.tileCount ? (room - shape * scale) / 2 : 0
    let columns = shapes.map { own -> Range<Int> in
      defer { x += own * scale + spread + Double(Self.gap) }
      let start = Int(x.rounded())
      return start..<max(start + 1, Int((x + own * scale).rounded()))
    }
    return GridRow(tiles: first..<first + shapes.count, columns: columns, height: height)
  }
}
