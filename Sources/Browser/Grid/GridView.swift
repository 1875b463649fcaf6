import Basics
import Model
import Screen

/// What one cell of a grid shows.
struct Tile {
  var picture: PictureSource?
  var captions: [Span] = []
  var isSelected = false
  /// A few characters under the picture, at the right.
  var badge: String?
  /// The signs of the item's picks.
  var picks: [Span] = []
}

/// Draws the rows of a grid that are in view. Only the cursor has a frame, which lies in the gaps between the tiles. A
/// selected tile has a tick and a bar, so that neither depends on colour.
struct GridView {
  /// A tile with a longer side than this, in pixels, would show that its thumbnail is enlarged.
  private static let largestThumbnailTile = 520

  let layout: GridLayout
  let rows: [GridLayout.PlacedRow]
  let cursor: Int

  /// Only a list that needs no scrolling has its large tiles made from the files, which is slow.
  private var showsAll: Bool {
    rows.first?.row.tiles.lowerBound == 0 && rows.last?.row.tiles.upperBound == layout.count
  }

  func draw(on canvas: inout Canvas, tile: (Int) -> Tile?) {
    if let current = rows.first(where: { $0.row.tiles.contains(cursor) }) {
      let rect = layout.rect(of: cursor, in: current.row, atLine: current.y)
      canvas.border(
        rect.dropping(bottom: -layout.captionLines).inset(x: -1, y: -1), .cursor, isHeavy: true, visible: layout.area)
    }
    for (number, placed) in rows.enumerated() {
      drawTitles(above: placed, isTop: number == 0, on: &canvas)
      for index in placed.row.tiles {
        let rect = layout.rect(of: index, in: placed.row, atLine: placed.y)
        canvas.addTarget(rect.dropping(bottom: -layout.captionLines - 1).intersection(layout.area), as: .spot(index))
        draw(tile(index) ?? Tile(), at: index, in: rect, on: &canvas)
      }
    }
    guard let first = rows.first?.row, let last = rows.last?.row else { return }
    for row in [last, layout.row(after: last), layout.row(before: first)].compactMap({ $0 }) {
      canvas.frame.upcoming += row.tiles.compactMap { index in
        tile(index)?.picture.map { placement(of: $0, at: index, in: layout.rect(of: index, in: row, atLine: 0)) }
      }
    }
    drawPositionBar(on: &canvas)
  }

  private func placement(of picture: PictureSource, at index: Int, in tile: Rect) -> Placement<PictureSource> {
    let rect = layout.pictureRect(of: index, in: tile)
    guard showsAll, case .thumbnail(let item, let people) = picture,
      layout.pixelSize(of: rect).longSide > Self.largestThumbnailTile
    else { return Placement(picture, in: rect) }
    return Placement(.enlargement(item: item, showing: people), standIn: picture, in: rect)
  }

  /// Each title takes the longest of its forms that fits before the next one.
  private func drawTitles(above placed: GridLayout.PlacedRow, isTop: Bool, on canvas: inout Canvas) {
    let numbers = layout.titledSections(of: placed.row, isTop: isTop)
    let starts = numbers.map { number in
      layout.rect(of: max(layout.sections.starts[number], placed.row.tiles.lowerBound), in: placed.row, atLine: 0).x
    }
    for (position, number) in numbers.enumerated() {
      let section = layout.sections.all[number]
      let end = starts[safe: position + 1].map { $0 - 2 } ?? layout.area.maxX - 2
      let line = Rect(x: starts[position], y: placed.y - 1, width: end - starts[position], height: 1)
      let forms = [section.title ?? ""] + section.shorterTitles
      let title = forms.first { $0.columns <= line.width } ?? forms[forms.count - 1]
      canvas.write([Span(title, .title), Span(" ")], in: line.dropping(right: -2))
    }
  }

  private func draw(_ tile: Tile, at index: Int, in rect: Rect, on canvas: inout Canvas) {
    func line(_ number: Int) -> Rect {
      Rect(x: rect.x, y: rect.maxY + number, width: rect.width, height: 1).intersection(layout.area)
    }
    // The dot shows until the picture has come.
    canvas.write("·", .border, in: rect.row(rect.height / 2).intersection(layout.area), .centre)
    if let picture = tile.picture { canvas.place(placement(of: picture, at: index, in: rect).cut(to: layout.area)) }

    let badge = tile.badge.map { [Span($0, .highlight)] } ?? []
    guard layout.captionLines > 0 else {
      drawSigns(left: tile.picks, right: badge, of: tile, isCurrent: index == cursor, in: line(0), on: &canvas)
      return
    }
    drawSigns(left: [], right: [], of: tile, isCurrent: index == cursor, in: line(layout.captionLines), on: &canvas)
    // The first of several captions is a name, which needs the whole width.
    let signLine = min(1, layout.captionLines - 1)
    let signs = canvas.write((tile.picks + badge).spaced.dropLast(), in: line(signLine), .right)
    for (number, caption) in tile.captions.enumerated() {
      let room = line(number).dropping(right: number == signLine ? signs : 0)
      // A caption that is too long loses its last parts before a word is cut.
      let ends = caption.text.ranges(of: " · ").map(\.lowerBound) + [caption.text.endIndex]
      let end = ends.last { caption.text[..<$0].columns <= room.width } ?? ends[0]
      canvas.write(String(caption.text[..<end]), caption.role, in: room)
    }
  }

  /// Draws the gap under a tile, which is a bar if the tile is selected.
  private func drawSigns(
    left: [Span], right: [Span], of tile: Tile, isCurrent: Bool, in gap: Rect, on canvas: inout Canvas
  ) {
    guard tile.isSelected || !(left + right).isEmpty else { return }
    func styled(_ spans: [Span]) -> [Span] {
      tile.isSelected ? spans.map { Span($0.text, .selected, isReversed: true) } : spans
    }
    // Set into the frame of a cursor below them, the signs would seem to be those of its tile.
    if tile.isSelected || !isCurrent { canvas.write(styled([Span("".padded(to: gap.width))]), in: gap) }
    let margin = tile.isSelected || isCurrent ? 0 : 1
    let used = canvas.write(styled(right.spaced.dropLast(margin)), in: gap, .right)
    let signs = ((tile.isSelected ? [Span("✓")] : []) + left).spaced.dropFirst(margin).dropLast()
    canvas.write(styled(Array(signs)), in: gap.dropping(right: used))
  }

  private func drawPositionBar(on canvas: inout Canvas) {
    let first = rows[0].row.tiles.lowerBound
    let visible = (rows.last(where: \.isWhole) ?? rows[0]).row.tiles.upperBound - first
    guard layout.count > visible else { return }
    let bar = layout.area.dropping(left: layout.area.width - 1)
    let length = max(1, bar.height * visible / layout.count)
    let start = (bar.height - length) * first / (layout.count - visible)
    for row in 0..<bar.height {
      let isThumb = (start..<start + length).contains(row)
      canvas.write(isThumb ? "┃" : "│", isThumb ? .muted : .border, in: bar.row(row))
    }
  }
}
