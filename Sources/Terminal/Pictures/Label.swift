import Screen

/// Text that stands on top of a picture. It bypasses curses as the picture does, since curses would fill the gaps
/// between two labels with blanks.
package struct Label: Equatable {
  let rect: Rect
  private let cells: [Cell]

  package init(_ rect: Rect, of frame: Frame<some Any>) {
    self.rect = rect.intersection(Rect(frame.size))
    let start = self.rect.y * frame.size.width + self.rect.x
    cells = self.rect.isEmpty ? [] : Array(frame.cells[start..<start + self.rect.width])
  }

  private var cursorMove: String { "\u{1B}[\(rect.y + 1);\(rect.x + 1)H" }

  var erasure: [UInt8] { Array((cursorMove + "\u{1B}[m" + String(repeating: " ", count: rect.width)).utf8) }

  func bytes(depth: ColourDepth, isUnicode: Bool) -> [UInt8] {
    var text = cursorMove
    for (cell, before) in zip(cells, [nil] + cells.map(\.style)) {
      if cell.style != before { text += cell.style.sequence(depth: depth) }
      text += isUnicode ? cell.text : ASCII.standIn(for: cell.text)
    }
    return Array(text.utf8)
  }
}
