import Basics

/// The cursor, the selection and the scroll position of a grid of tiles.
struct Grid<Element: Identifiable & Sendable>: Sendable where Element.ID: Sendable {
  private(set) var cursor = 0
  var selection = Selection<Element>()
  /// The index of a tile in the top row. Unlike a row number, it stays valid when the window is resized.
  private var topTile = 0
  /// The column that the cursor keeps to while it moves up and down.
  private var column: Int?

  /// Returns the rows in view. The top row is the previous one, moved just enough to show the cursor and to leave no
  /// room unused at the end of the list.
  private func rows(_ layout: GridLayout) -> [GridLayout.PlacedRow] {
    guard let current = layout.row(containing: min(cursor, layout.count - 1)) else { return [] }
    var top = min(topTile, current.tiles.lowerBound)
    if !layout.shows(current, from: top) { top = layout.top(endingWith: current) }
    let rows = layout.rows(from: top)
    guard top > 0, let last = rows.last, last.isWhole, last.row.tiles.upperBound == layout.count else { return rows }
    return layout.rows(from: layout.top(endingWith: last.row))
  }

  /// Returns the tiles that are worth loading: those in view and a page each way. The range is rounded, so that
  /// scrolling seldom changes it.
  func wantedRange(_ layout: GridLayout) -> Range<Int> {
    let start = max(0, cursor / layout.pageLength - 2) * layout.pageLength
    return start..<start + layout.pageLength * 5
  }

  /// Returns the tiles that are in view, whole or in part.
  func visibleRange(_ layout: GridLayout) -> Range<Int> {
    let rows = rows(layout)
    return (rows.first?.row.tiles.lowerBound ?? 0)..<(rows.last?.row.tiles.upperBound ?? 0)
  }

  /// Moves the cursor, and returns whether the action is one that moves it.
  mutating func move(_ action: Action, _ layout: GridLayout) -> Bool {
    let shown = rows(layout)
    let top = shown.first?.row.tiles.lowerBound ?? 0
    let page = max(1, shown.count(where: \.isWhole))
    var keptColumn: Int?
    topTile = top
    switch action {
    case .left: cursor -= 1
    case .right: cursor += 1
    case .first: cursor = 0
    case .last: cursor = layout.count - 1
    case .up, .down: keptColumn = step(rows: action == .up ? -1 : 1, layout)
    case .pageUp, .pageDown:
      let count = action == .pageUp ? -page : page
      keptColumn = step(rows: count, layout)
      topTile = Self.row(count, from: top, layout)?.tiles.lowerBound ?? 0
    default: return false
    }
    put(at: cursor, layout)
    column = keptColumn
    if [.left, .right, .up, .down].contains(action) && topTile != top {
      scrollFurther(by: topTile > top ? page / 2 : -(page / 2), layout)
    }
    return true
  }

  /// Every scroll sends all the pictures in view again, so the grid scrolls seldom, by about half a screen.
  private mutating func scrollFurther(by count: Int, _ layout: GridLayout) {
    topTile = Self.row(count, from: topTile, layout)?.tiles.lowerBound ?? 0
    topTile = visibleRange(layout).lowerBound
  }

  mutating func put(at index: Int, _ layout: GridLayout, scrollingToTop: Bool = false) {
    let target = index.clamped(to: 0...max(0, layout.count - 1))
    if target != cursor { column = nil }
    cursor = target
    if scrollingToTop { topTile = cursor }
    topTile = visibleRange(layout).lowerBound
  }

  /// Moves to the next or the previous of these tiles, and scrolls it to the top. Returns whether there is one.
  mutating func jump(forward: Bool, among stops: [Int], _ layout: GridLayout) -> Bool {
    guard let target = forward ? stops.first(where: { $0 > cursor }) : stops.last(where: { $0 < cursor }) else {
      return false
    }
    put(at: target, layout, scrollingToTop: true)
    return true
  }

  /// Follows the cursor's tile to its new index, keeping it on the same row of the screen.
  mutating func follow(to index: Int?, _ layout: GridLayout) {
    if let index { topTile = max(0, topTile + index - cursor) }
    put(at: index ?? cursor, layout)
  }

  /// Moves to the next tile, which must exist. The grid scrolls to it when it is next drawn.
  mutating func stepForward() { cursor += 1 }

  /// Goes back to the start for another list, whose layout is not known yet. The selection stays.
  mutating func rewind() { (cursor, topTile, column) = (0, 0, nil) }

  /// Moves up or down, and returns the column that the cursor has kept to.
  private mutating func step(rows count: Int, _ layout: GridLayout) -> Int? {
    let from = min(cursor, layout.count - 1)
    guard let own = layout.row(containing: from)?.columns(of: from), let target = Self.row(count, from: from, layout)
    else { return nil }
    let kept = column ?? (own.lowerBound + own.upperBound) / 2
    cursor = target.tile(nearest: kept)
    return kept
  }

  /// Returns the row that lies this many rows below a tile, or else the one at that end of the list.
  private static func row(_ count: Int, from tile: Int, _ layout: GridLayout) -> GridRow? {
    (0..<abs(count)).reduce(layout.row(containing: tile)) { row, _ in
      row.flatMap(count < 0 ? layout.row(before:) : layout.row(after:)) ?? row
    }
  }

  /// Draws the grid. `tile` returns nil for a tile that is not loaded yet.
  func draw(on canvas: inout Canvas, _ layout: GridLayout, tile: (Int) -> Tile?) {
    GridView(layout: layout, rows: rows(layout), cursor: cursor).draw(on: &canvas, tile: tile)
  }
}
