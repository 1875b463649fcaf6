import Basics
import Screen

/// A run of tiles, with an optional title above it.
struct GridSection: Equatable, Sendable {
  var title: String?
  var count: Int
  /// Whether the section may continue the previous section's row, if both fit there completely. Otherwise it starts a
  /// new row.
  var sharesRows = false
  /// What to show where the title does not fit, even without its count.
  var shortTitle: String?
}

/// The size of the tiles in a grid.
struct TileMetrics {
  static let heights = [5, 8, 11, 14, 18, 24]

  let picture: Size
  let captionLines: Int

  let columns: Int

  /// Makes tiles with about this aspect ratio, a little wider or narrower to fill the row. They are never taller than
  /// the area.
  init(_ context: Context, area: Rect, captionLines: Int, aspect: Double) {
    let height = max(
      2, min(Int((Double(context.tileHeight) / min(aspect, 4 / 3)).rounded()), area.height - captionLines - 3))
    let ideal = Double(height) * aspect / context.cell.aspect
    let room = area.width - 2
    columns = max(1, Int(Double(room) / (ideal + 2) + 0.4))
    let width = min(room / columns - 2, Int(ideal * 1.1))
    picture = Size(width: max(2, width), height: height)
    self.captionLines = captionLines
  }

  var width: Int { picture.width + 2 }
  var height: Int { picture.height + 2 + captionLines }
}

/// Where the tiles of a grid go. It works from counts alone, so its cost does not grow with the library.
struct GridLayout {
  struct Heading {
    let title: String
    let shortTitle: String?
    let columns: Range<Int>
  }

  private struct PlacedSection {
    let section: GridSection
    let firstIndex: Int
    let firstRow: Int
    let firstColumn: Int

    var endIndex: Int { firstIndex + section.count }
  }

  let area: Rect
  let tile: TileMetrics
  let columns: Int
  let count: Int
  let rowCount: Int
  private let sections: [PlacedSection]

  init(_ sections: [GridSection], in area: Rect, captionLines: Int, aspect: Double = 1, _ context: Context) {
    let tile = TileMetrics(context, area: area, captionLines: captionLines, aspect: aspect)
    let columns = tile.columns
    var placed: [PlacedSection] = []
    placed.reserveCapacity(sections.count)
    var rows = 0
    for section in sections where section.count > 0 {
      let used = placed.last.map { $0.firstColumn + $0.section.count } ?? columns
      let isShared = section.sharesRows && used + section.count <= columns
      placed.append(
        PlacedSection(
          section: section, firstIndex: placed.last?.endIndex ?? 0, firstRow: isShared ? rows - 1 : rows,
          firstColumn: isShared ? used : 0))
      if !isShared { rows += (section.count + columns - 1) / columns }
    }
    self.sections = placed
    self.area = area
    self.tile = tile
    self.columns = columns
    count = placed.last?.endIndex ?? 0
    rowCount = rows
  }

  /// Returns a layout whose tiles are shrunk until all are in view together, or until they reach the smallest size.
  static func shrunkToFit(
    _ context: Context, downTo smallest: Int = TileMetrics.heights[0], layout: (Context) -> GridLayout
  ) -> GridLayout {
    var compact = context
    while compact.tileHeight > smallest, !layout(compact).fitsWhole { compact.tileHeight -= 1 }
    return layout(compact)
  }

  var fitsWhole: Bool { rowsThatFit(from: 0) >= rowCount }
  var sectionStarts: [Int] { sections.map(\.firstIndex) }

  func rowNumber(of index: Int) -> Int {
    section(of: index).map { sections[$0].firstRow + (index - sections[$0].firstIndex) / columns } ?? 0
  }

  /// Returns the number of a tile's section, among those that have tiles.
  func section(of index: Int) -> Int? { sections.bisectForLastIndex(where: { $0.firstIndex <= index }) }

  private func sections(onRow number: Int) -> ArraySlice<PlacedSection> {
    guard let last = sections.bisectForLastIndex(where: { $0.firstRow <= number }) else { return [] }
    return sections[(sections[...last].lastIndex { $0.firstColumn == 0 } ?? last)...last]
  }

  /// Returns the indices of a row's tiles.
  func row(_ number: Int) -> Range<Int> {
    let sections = sections(onRow: number)
    guard let first = sections.first, let end = sections.last?.endIndex else { return 0..<0 }
    let start = min(first.firstIndex + (number - first.firstRow) * columns, end)
    return start..<min(start + columns, end)
  }

  /// Returns the titles above a row. The top row shows its section's title even in the middle of the section.
  func headings(ofRow number: Int, isTop: Bool) -> [Heading] {
    let shown = sections(onRow: number).filter { isTop || $0.firstRow == number }
    return zip(shown, shown.dropFirst().map(\.firstColumn) + [columns]).compactMap { placed, end in
      placed.section.title.map {
        Heading(title: $0, shortTitle: placed.section.shortTitle, columns: placed.firstColumn..<end)
      }
    }
  }

  /// Returns how many rows fit completely when this one is at the top.
  func rowsThatFit(from top: Int) -> Int {
    var rows = 0
    var room = area.height
    while true {
      room -= tile.height + (top + rows < rowCount && !headings(ofRow: top + rows, isTop: rows == 0).isEmpty ? 1 : 0)
      if room < 0 { return max(rows, 1) }
      rows += 1
    }
  }

  /// Returns where a column starts. Spare space is spread between the tiles.
  func x(ofColumn column: Int) -> Int {
    let spare = area.width - 2 - columns * tile.width
    let gap = columns > 1 ? min(spare / (columns - 1), 4) : 0
    return area.x + 1 + column * (tile.width + gap)
  }
}
