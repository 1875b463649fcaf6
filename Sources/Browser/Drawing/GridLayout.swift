import Basics
import Screen

/// A run of tiles that starts on a new row, under its title if it has one.
struct GridSection: Equatable, Sendable {
  var title: String?
  var count: Int
}

struct TileMetrics {
  static let heights = [5, 8, 11, 14, 18, 24]

  let picture: Size
  let captionLines: Int

  let columns: Int

  /// Of about this shape on the screen: a little wider or narrower, to fill the row. Never taller than the area.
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
  struct Row {
    let indices: Range<Int>
    let title: String?
  }

  let area: Rect
  let tile: TileMetrics
  let columns: Int
  let count: Int
  let rowCount: Int
  private let sections: [(section: GridSection, firstIndex: Int, firstRow: Int)]

  init(_ sections: [GridSection], in area: Rect, captionLines: Int, aspect: Double = 1, _ context: Context) {
    let tile = TileMetrics(context, area: area, captionLines: captionLines, aspect: aspect)
    let columns = tile.columns
    var index = 0
    var row = 0
    self.sections = sections.filter { $0.count > 0 }.map { section in
      defer {
        index += section.count
        row += (section.count + columns - 1) / columns
      }
      return (section, index, row)
    }
    self.area = area
    self.tile = tile
    self.columns = columns
    count = index
    rowCount = row
  }

  /// With tiles no larger than lets all of them be in view together, down to the smallest size.
  static func shrunkToFit(_ context: Context, layout: (Context) -> GridLayout) -> GridLayout {
    var compact = context
    while compact.tileHeight > TileMetrics.heights[0], !layout(compact).fitsWhole { compact.tileHeight -= 1 }
    return layout(compact)
  }

  var fitsWhole: Bool { rowsThatFit(from: 0) >= rowCount }
  var sectionStarts: [Int] { sections.map(\.firstIndex) }

  func title(at index: Int) -> String? { sections.last { $0.firstIndex <= index }?.section.title }

  func rowNumber(of index: Int) -> Int {
    sections.last { $0.firstIndex <= index }.map { $0.firstRow + (index - $0.firstIndex) / columns } ?? 0
  }

  func row(_ number: Int) -> Row {
    guard let (section, firstIndex, firstRow) = sections.last(where: { $0.firstRow <= number }) else {
      return Row(indices: 0..<0, title: nil)
    }
    let start = firstIndex + min((number - firstRow) * columns, section.count)
    return Row(
      indices: start..<min(start + columns, firstIndex + section.count), title: number == firstRow ? section.title : nil
    )
  }

  /// The top row shows its section's title even in the middle of the section.
  func heading(ofRow number: Int, isTop: Bool) -> String? {
    isTop ? title(at: row(number).indices.lowerBound) : row(number).title
  }

  /// How many rows fit whole when this one is at the top.
  func rowsThatFit(from top: Int) -> Int {
    var rows = 0
    var room = area.height
    while true {
      room -= tile.height + (top + rows < rowCount && heading(ofRow: top + rows, isTop: rows == 0) != nil ? 1 : 0)
      if room < 0 { return max(rows, 1) }
      rows += 1
    }
  }

  /// Spare columns are spread between the tiles.
  func x(ofColumn column: Int) -> Int {
    let spare = area.width - 2 - columns * tile.width
    let gap = columns > 1 ? min(spare / (columns - 1), 4) : 0
    return area.x + 1 + column * (tile.width + gap)
  }
}
