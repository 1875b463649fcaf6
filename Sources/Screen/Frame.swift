/// One character position on the screen.
package struct Cell: Equatable, Sendable {
  /// The character in the cell. It is empty in the second half of a wide character.
  package var text: String
  package var style: Style
}

/// Where a picture goes on the screen. `Picture` only identifies it, and whoever shows the frame loads the pixels.
package struct Placement<Picture: Hashable & Sendable>: Hashable, Sendable {
  package var picture: Picture
  /// Another picture to show until `picture` is ready.
  package var standIn: Picture?
  package var rect: Rect
  /// The picture's whole height in rows. If that is more than the height of `rect`, the bottom is cut off.
  package var fullHeight: Int
  /// Whether the picture is replaced many times a second, so that speed matters more than quality.
  package var isMoving = false
  /// Whether the previous picture in this rectangle stays until this one is ready.
  package var keepsLast = false
  /// The parts of single rows in which the frame's text shows on top of the picture. It is nil for a picture that
  /// never has any.
  package var labels: [Rect]?

  package init(_ picture: Picture, standIn: Picture? = nil, in rect: Rect, fullHeight: Int? = nil) {
    self.picture = picture
    self.standIn = standIn
    self.rect = rect
    self.fullHeight = fullHeight ?? rect.height
  }
}

/// Everything that the screen shows at one time.
package struct Frame<Picture: Hashable & Sendable>: Equatable, Sendable {
  package let size: Size
  /// The cells, row by row.
  package private(set) var cells: [Cell]
  package var placements: [Placement<Picture>] = []
  /// Pictures that are likely to be wanted next.
  package var upcoming: [Placement<Picture>] = []
  package var cursor: Position?

  package init(size: Size, style: Style) {
    self.size = size
    cells = Array(repeating: Cell(text: " ", style: style), count: size.width * size.height)
  }

  /// Writes as much of `text` as fits on the first row of `rect`. Returns the number of columns used.
  @discardableResult
  package mutating func write(_ text: String, in rect: Rect, style: Style) -> Int {
    let area = rect.intersection(Rect(size))
    guard !area.isEmpty, area.y == rect.y else { return 0 }
    var x = area.x
    for glyph in text.glyphs {
      guard x + glyph.width <= area.maxX else { break }
      for part in 0..<glyph.width { clearWideCharacter(x: x + part, y: area.y) }
      for part in 0..<glyph.width {
        cells[area.y * size.width + x + part] = Cell(text: part == 0 ? glyph.text : "", style: style)
      }
      x += glyph.width
    }
    return x - area.x
  }

  /// Blanks the rectangle, and removes the pictures that it touches.
  package mutating func clear(_ rect: Rect, style: Style) {
    for row in 0..<rect.height { write(String(repeating: " ", count: rect.width), in: rect.row(row), style: style) }
    placements.removeAll { !$0.rect.intersection(rect).isEmpty }
  }

  /// Blanks a cell. If it holds half of a wide character, the other half is blanked too, since it cannot be shown
  /// alone.
  private mutating func clearWideCharacter(x: Int, y: Int) {
    let index = y * size.width + x
    if cells[index].text.isEmpty { cells[index - 1].text = " " }
    if x + 1 < size.width && cells[index + 1].text.isEmpty { cells[index + 1].text = " " }
    cells[index].text = " "
  }

  /// The text of each row, without styles and trailing spaces.
  package var lines: [String] {
    (0..<size.height).map { y in
      let row = cells[(y * size.width)..<((y + 1) * size.width)]
      return row.prefix(upTo: row.lastIndex { $0.text != " " }.map { $0 + 1 } ?? row.startIndex).map(\.text).joined()
    }
  }
}
