import Basics
import Model
import Screen

/// Draws the scrubber's timeline. From the top it has the ruler, the level curve, the highlights as blocks, their
/// reasons, and the lanes. The playhead runs through all of them.
struct TimelineView {
  /// The times at which someone is in view, or at which a search matches.
  struct Lane {
    let name: String
    let spans: [ClosedRange<Double>]
    var isCurrent = false
  }

  /// The columns that a mark of the ruler needs, with its label.
  private static let markWidth = 9

  let page: VideoPage
  let lanes: [Lane]
  let curveHeight: Int
  /// The columns at the left that hold the names of the rows.
  let gutter: Int

  var height: Int { 3 + curveHeight + lanes.count }
  private var span: Range<Double> { page.window.span(of: page.details.duration) }

  func draw(on canvas: inout Canvas, in area: Rect) {
    let track = area.dropping(left: gutter)
    func name(_ text: String, _ role: Role = .muted, row: Int) {
      canvas.write(text, role, in: area.row(row).dropping(right: track.width + 1))
    }
    let blockRow = 1 + curveHeight
    name(page.window.isZoomed ? "\(span.length.rounded().asClock) in view" : "", .highlight, row: 0)
    drawRuler(on: &canvas, in: track.row(0))
    name("level", row: curveHeight)
    drawCurve(on: &canvas, in: track.dropping(top: 1))
    name("highlights", row: blockRow)
    for (index, lane) in lanes.enumerated() {
      name(lane.name, lane.isCurrent ? .selected : .muted, row: blockRow + 2 + index)
      for stay in lane.spans {
        fill(stay.lowerBound..<stay.upperBound, with: "▆", .presence, in: track.row(blockRow + 2 + index), on: &canvas)
      }
    }
    // Kept highlights are drawn last, so that no suggested one covers them.
    let highlights = page.details.highlights.reversed()
    for highlight in highlights {
      fill(highlight.span, with: "█", highlight.role, in: track.row(blockRow), on: &canvas)
    }
    if let start = page.markStart {
      fill(min(start, page.time)..<max(start, page.time), with: "▒", .success, in: track.row(blockRow), on: &canvas)
    }
    let playhead = track.dropping(left: column(of: page.time, in: track))
    for row in 0..<height where row != blockRow + 1 {
      canvas.write(row == 0 ? "▼" : "┃", .cursor, in: playhead.row(row))
    }
    for highlight in highlights { drawRank(of: highlight, on: &canvas, in: track.row(blockRow)) }
    drawReasons(on: &canvas, in: track.row(blockRow + 1))
  }

  private func drawRuler(on canvas: inout Canvas, in line: Rect) {
    canvas.write(String(repeating: "─", count: line.width), .border, in: line)
    if let keyFrame = page.details.keyFrame, span.contains(keyFrame) {
      canvas.write("◆", .border, in: line.dropping(left: column(of: keyFrame, in: line)))
    }
    let playhead = column(of: page.time, in: line)
    for time in page.window.marks(of: page.details.duration, atMost: line.width / Self.markWidth) {
      let start = column(of: time, in: line)
      let labelled = start + 1...start + time.asClock.count
      // Half a time would be misread, so a label gives way to the playhead and to the edge.
      let label = labelled.contains(playhead) || labelled.upperBound >= line.width ? "" : time.asClock
      canvas.write([Span("┬", .border), Span(label, .muted)], in: line.dropping(left: start))
    }
  }

  private func drawCurve(on canvas: inout Canvas, in area: Rect) {
    let eighths = page.details.curve(count: area.width, of: span).map {
      max(1, Int(($0 / 9 * 8 * Double(curveHeight)).rounded()))
    }
    let bars = Array(" ▁▂▃▄▅▆▇█")
    for row in 0..<curveHeight {
      let below = (curveHeight - 1 - row) * 8
      canvas.write(String(eighths.map { bars[($0 - below).clamped(to: 0...8)] }), .level, in: area.row(row))
    }
  }

  /// Writes a highlight's rank into its block, or a star if it is kept.
  private func drawRank(of highlight: Highlight, on canvas: inout Canvas, in line: Rect) {
    let mark = highlight.rank.map { "\($0)" } ?? highlight.sign
    guard let cells = columns(of: highlight.span, in: line), cells.count >= mark.count else { return }
    let start = cells.lowerBound + (cells.count - mark.count) / 2
    canvas.write([Span(mark, highlight.role, isReversed: true)], in: line.dropping(left: start))
  }

  /// Writes each highlight's reason under its block, as far as there is room before the next one.
  private func drawReasons(on canvas: inout Canvas, in line: Rect) {
    let placed = page.highlights.compactMap { highlight in columns(of: highlight.span, in: line).map { (highlight, $0) }
    }
    for (index, (highlight, cells)) in placed.enumerated() {
      let room = (placed[safe: index + 1].map { $0.1.lowerBound - 1 } ?? line.width) - cells.lowerBound
      let reasons = highlight.reasons.filter { $0.kind != .kept }
      let first = reasons.prefix(1)
      let wordings = [reasons.map(\.words), first.map(\.words), reasons.map(\.label), first.map(\.label)]
      let texts = wordings.map { $0.joined(separator: ", ") }
      guard let text = texts.first(where: { $0.columns <= room }) ?? (room >= 4 ? texts.last : nil) else { continue }
      canvas.write(
        text.truncated(to: room), highlight == page.current ? .title : .muted, in: line.dropping(left: cells.lowerBound)
      )
    }
  }

  private func fill(_ time: Range<Double>, with sign: String, _ role: Role, in line: Rect, on canvas: inout Canvas) {
    guard let cells = columns(of: time, in: line) else { return }
    canvas.write(String(repeating: sign, count: cells.count), role, in: line.dropping(left: cells.lowerBound))
  }

  private func column(of time: Double, in line: Rect) -> Int {
    Int(((time - span.lowerBound) / span.length).clamped(to: 0...1) * Double(line.width)).clamped(
      to: 0...max(0, line.width - 1))
  }

  /// Returns the columns that a span of time covers, which are at least one, or nil if it is out of view.
  private func columns(of time: Range<Double>, in line: Rect) -> ClosedRange<Int>? {
    guard time.upperBound >= span.lowerBound, time.lowerBound < span.upperBound else { return nil }
    let first = column(of: time.lowerBound, in: line)
    return first...max(first, column(of: time.upperBound - 0.001, in: line))
  }
}

extension Highlight {
  var role: Role { isKept ? .success : .highlight }
}
