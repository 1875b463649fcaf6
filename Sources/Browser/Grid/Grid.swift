import Basics
import Model
import Screen

/// What one cell of a grid shows.
struct Tile {
  var picture: PictureSource?
  var captions: [Span] = []
  var isSelected = false
  /// A few characters set into the top border.
  var badge: String?
  /// The signs of the item's picks, which are set into the bottom border.
  var picks: [Span] = []
}

/// The cursor, the selection and the scroll position of a grid of tiles.
struct Grid<Element: Identifiable & Sendable>: Sendable where Element.ID: Sendable {
  private(set) var cursor = 0
  var selection = Selection<Element>()
  /// The index of a tile in the top row. Unlike a row number, it stays valid when the window is resized.
  private var topTile = 0

  /// Returns the top row. It is the previous one, moved just enough to show the cursor.
  private func top(_ layout: GridLayout) -> Int {
    let current = layout.rowNumber(of: min(cursor, layout.count - 1))
    var top = max(min(layout.rowNumber(of: topTile), current), current - layout.area.height)
    while current >= top + layout.rowsThatFit(from: top) { top += 1 }
    return top
  }

  /// Returns the tiles that are worth loading: those in view and a page each way. The range is rounded, so that
  /// scrolling seldom changes it.
  func wantedRange(_ layout: GridLayout) -> Range<Int> {
    let page = max(32, layout.columns * (layout.area.height / layout.tile.height + 1))
    let start = max(0, cursor / page - 2) * page
    return start..<start + page * 5
  }

  /// Returns the tiles that are in view, whole or in part.
  func visibleRange(_ layout: GridLayout) -> Range<Int> {
    guard layout.count > 0 else { return 0..<0 }
    let top = top(layout)
    return layout.row(top)
      .lowerBound..<layout.row(min(top + layout.rowsThatFit(from: top), layout.rowCount - 1)).upperBound
  }

  /// Moves the cursor, and returns whether the action is one that moves it.
  mutating func move(_ action: Action, _ layout: GridLayout) -> Bool {
    let top = top(layout)
    let page = layout.rowsThatFit(from: top)
    var newTop = top
    switch action {
    case .left: cursor -= 1
    case .right: cursor += 1
    case .first: cursor = 0
    case .last: cursor = layout.count - 1
    case .up, .down: step(rows: action == .up ? -1 : 1, layout)
    case .pageUp, .pageDown:
      let rows = action == .pageUp ? -page : page
      step(rows: rows, layout)
      newTop = (top + rows).clamped(to: 0...max(top, layout.rowCount - page))
    default: return false
    }
    topTile = layout.row(newTop).lowerBound
    put(at: cursor, layout)
    return true
  }

  mutating func put(at index: Int, _ layout: GridLayout, scrollingToTop: Bool = false) {
    cursor = index.clamped(to: 0...max(0, layout.count - 1))
    if scrollingToTop { topTile = cursor }
    topTile = layout.row(top(layout)).lowerBound
  }

  /// Moves to the next or the previous of these tiles, and scrolls it to the top.
  mutating func jump(forward: Bool, among stops: [Int], _ layout: GridLayout) {
    if let target = forward ? stops.first(where: { $0 > cursor }) : stops.last(where: { $0 < cursor }) {
      put(at: target, layout, scrollingToTop: true)
    }
  }

  /// Follows the cursor's tile to its new index, keeping it on the same row of the screen.
  mutating func follow(to index: Int?, _ layout: GridLayout) {
    if let index { topTile = max(0, topTile + index - cursor) }
    put(at: index ?? cursor, layout)
  }

  /// Moves to the next tile, which must exist. The grid scrolls to it when it is next drawn.
  mutating func stepForward() { cursor += 1 }

  /// Goes back to the start for another list, whose layout is not known yet. The selection stays.
  mutating func rewind() {
    cursor = 0
    topTile = 0
  }

  private mutating func step(rows: Int, _ layout: GridLayout) {
    guard layout.count > 0 else { return }
    let from = layout.rowNumber(of: min(cursor, layout.count - 1))
    let target = layout.row((from + rows).clamped(to: 0...layout.rowCount - 1))
    cursor = min(target.lowerBound + cursor - layout.row(from).lowerBound, target.upperBound - 1)
  }

  /// Draws the grid. `tile` returns nil for a tile that is not loaded yet.
  func draw(on canvas: inout Canvas, _ layout: GridLayout, tile: (Int) -> Tile?) {
    let area = layout.area
    let top = top(layout)
    var y = area.y
    var number = top
    while number < layout.rowCount && y + 3 <= area.maxY {
      let headings = layout.headings(ofRow: number, isTop: number == top)
      for heading in headings { draw(heading, in: area.row(y - area.y), on: &canvas, layout) }
      if !headings.isEmpty { y += 1 }
      for (column, index) in layout.row(number).enumerated() {
        let rect = Rect(x: layout.x(ofColumn: column), y: y, width: layout.tile.width, height: layout.tile.height)
        draw(tile(index), isCurrent: index == cursor, in: rect, on: &canvas, layout)
        canvas.addTarget(rect.intersection(area), as: .spot(index))
      }
      y += layout.tile.height
      number += 1
    }
    for row in [number - 1, number, top - 1] where (0..<layout.rowCount).contains(row) {
      canvas.frame.upcoming += layout.row(row).compactMap { tile($0)?.picture }.map {
        Placement($0, in: Rect(layout.tile.picture))
      }
    }
    drawPositionBar(on: &canvas, layout, top: top)
  }

  /// Draws a section's title. If it is too long for its tiles, the count is dropped before the name is cut.
  private func draw(_ heading: GridLayout.Heading, in line: Rect, on canvas: inout Canvas, _ layout: GridLayout) {
    let start = layout.x(ofColumn: heading.columns.lowerBound) + 1
    let end =
      heading.columns.upperBound < layout.columns ? layout.x(ofColumn: heading.columns.upperBound) : line.maxX - 2
    let name = heading.title.ranges(of: " · ").last.map { String(heading.title[..<$0.lowerBound]) } ?? heading.title
    let fitting = [heading.title, name].first { $0.columns <= end - start }
    canvas.write(
      fitting ?? heading.shortTitle ?? name, .title,
      in: Rect(x: start, y: line.y, width: end - start, height: 1))
  }

  /// Draws a tile. The cursor has a heavy border and a selected tile has a tick, so that neither depends on colour.
  private func draw(_ tile: Tile?, isCurrent: Bool, in rect: Rect, on canvas: inout Canvas, _ layout: GridLayout) {
    let box = rect.dropping(bottom: layout.tile.captionLines)
    let role: Role = isCurrent ? .cursor : tile?.isSelected == true ? .selected : .border
    canvas.border(box, role, isHeavy: isCurrent, visible: layout.area)
    guard let tile else { return }
    let inside = box.inset(x: 1, y: 1)
    if let picture = tile.picture {
      canvas.place(Placement(picture, in: inside).cut(to: layout.area))
    }
    let edge = box.row(0).inset(x: 1).intersection(layout.area)
    if let badge = tile.badge { canvas.write(" \(badge) ", .highlight, in: edge, .right) }
    if tile.isSelected { canvas.write(" ✓ ", .selected, in: edge) }
    // If the bottom of a tile is cut off, its picks are shown at the top.
    let pickLine =
      box.maxY <= layout.area.maxY ? box.row(box.height - 1).inset(x: 1) : edge.dropping(left: tile.isSelected ? 3 : 0)
    canvas.write(tile.picks.spaced, in: pickLine)
    for (line, caption) in tile.captions.enumerated() {
      canvas.write([caption], in: rect.row(box.height + line).inset(x: 1).intersection(layout.area))
    }
  }

  private func drawPositionBar(on canvas: inout Canvas, _ layout: GridLayout, top: Int) {
    let visible = layout.rowsThatFit(from: top)
    guard layout.rowCount > visible else { return }
    let bar = layout.area.dropping(left: layout.area.width - 1)
    let length = max(1, bar.height * visible / layout.rowCount)
    let start = (bar.height - length) * min(top, layout.rowCount - visible) / (layout.rowCount - visible)
    for row in 0..<bar.height {
      let isThumb = (start..<start + length).contains(row)
      canvas.write(isThumb ? "┃" : "│", isThumb ? .muted : .border, in: bar.row(row))
    }
  }
}
