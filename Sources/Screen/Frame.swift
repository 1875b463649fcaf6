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
  /// The rectangle that the whole picture takes.
  package let whole: Rect
  /// The part of `whole` that is shown. The rest is covered, or lies beyond the edge of a grid.
  package private(set) var rect: Rect
  /// Whether the picture is replaced many times a second, so that speed matters more than quality.
  package var isMoving = false
  /// Whether the previous picture in this rectangle stays until this one is ready.
  package var keepsLast = false
  /// The parts of single rows in which the frame's text shows on top of the picture. It is nil for a picture that
  /// never has any.
  package var labels: [Rect]?

  package init(_ picture: Picture, standIn: Picture? = nil, in rect: Rect) {
    self.picture = picture
    self.standIn = standIn
    self.rect = rect
    whole = rect
  }

  /// Returns the part of the picture that lies within an area.
  package func cut(to area: Rect) -> Placement {
    var part = self
    part.rect = rect.intersection(area)
    part.labels = labels?.map(part.rect.intersection).filter { !$0.isEmpty }
    return part
  }

  /// Returns the parts of the picture that stay in view around something that covers it.
  func parts(around cover: Rect) -> [Placement] {
    let areas = rect.parts(around: cover)
    return areas.map { area in
      var part = cut(to: area)
      part.keepsLast = keepsLast && areas.count == 1
      return part
    }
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

  /// Blanks the rectangle. What it leaves of a picture stays in view.
  package mutating func clear(_ rect: Rect, style: Style) {
    for row in 0..<rect.height { write(String(repeating: " ", count: rect.width), in: rect.row(row), style: style) }
    placements = placements.flatMap { $0.parts(around: rect) }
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
