import CCurses
import Screen

/// Gives a frame's text to curses, with blank holes for its pictures. A new painter assumes nothing about the screen.
struct TextPainter {
  private var palette: Palette
  private let isUnicode: Bool
  private var painted: (cells: [Cell], holes: [Rect], cursor: Position?)?

  init(_ abilities: Abilities) {
    palette = Palette(depth: abilities.colours.value)
    isUnicode = abilities.isUnicode
  }

  func hasPainted(_ frame: Frame<some Any>, holes: [Rect]) -> Bool {
    painted.map { $0 == (frame.cells, holes, frame.cursor) } ?? false
  }

  mutating func paint(_ frame: Frame<some Any>, holes: [Rect]) -> TextChanges {
    let changes = changes(in: frame, holes: holes)
    write(frame, holes: holes)
    painted = (frame.cells, holes, frame.cursor)
    return changes
  }

  private func changes(in frame: Frame<some Any>, holes: [Rect]) -> TextChanges {
    // A new painter starts on a cleared screen, which has no pictures to lose.
    guard let painted, painted.cells.count == frame.cells.count else { return TextChanges() }
    let text = frame.cells.indices.filter { painted.cells[$0] != frame.cells[$0] }.map {
      Position(x: $0 % frame.size.width, y: $0 / frame.size.width)
    }
    let edgesOfHoles = Set(holes).symmetricDifference(painted.holes).flatMap { hole in
      (hole.y..<hole.maxY).flatMap { [Position(x: hole.x, y: $0), Position(x: hole.maxX - 1, y: $0)] }
    }
    return TextChanges(text + edgesOfHoles)
  }

  private mutating func write(_ frame: Frame<some Any>, holes: [Rect]) {
    let window = likeness_window()
    for y in 0..<frame.size.height {
      let row = frame.cells[(y * frame.size.width)..<((y + 1) * frame.size.width)]
      wmove(window, Int32(y), 0)
      var start = row.startIndex
      while start < row.endIndex {
        let style = row[start].style
        let run = row[start...].prefix { $0.style == style }
        palette.apply(style)
        waddstr(window, run.map { isUnicode ? $0.text : ASCII.standIn(for: $0.text) }.joined())
        start = run.endIndex
      }
    }
    // The holes get the invisible attribute `A_PROTECT`, which tells them apart from real blanks. Curses then repaints
    // them when the picture goes, and never clears them earlier along with the rest of a line.
    for hole in holes where frame.cells.indices.contains(hole.y * frame.size.width + hole.x) {
      palette.apply(frame.cells[hole.y * frame.size.width + hole.x].style, extra: likeness_protect)
      for y in hole.y..<hole.maxY {
        mvwaddstr(window, Int32(y), Int32(hole.x), String(repeating: " ", count: hole.width))
      }
    }
    wmove(window, Int32(frame.cursor?.y ?? 0), Int32(frame.cursor?.x ?? 0))
    curs_set(frame.cursor == nil ? 0 : 1)
    wrefresh(window)
  }
}
