import Basics
import Model
import Screen

/// Draws a `VideoPage`. From the top it has the title, the frame, the filmstrip, the level curve and the highlights.
/// Below those come a lane for a search's matches and a lane for each person, whose faces are beside the frame.
struct ScrubberView {
  let page: VideoPage
  let context: Context

  private var details: VideoDetails { page.details }

  func draw(on canvas: inout Canvas) {
    let body = context.body.inset(x: 1)
    let cast = page.cast
    let shown = cast.shown(count: max(0, body.height / 7 - foundLane.count))
    let lanes = foundLane + shown.map { (cast.members[$0].title, cast.members[$0].spans, $0 == cast.current) }
    let stripHeight = body.height >= 18 ? min(body.height / 8, 7) : 0
    let curveHeight = body.height >= 26 ? 2 : 1
    let below = body.dropping(top: body.height - stripHeight - curveHeight - 2 - lanes.count)
    let track = below.dropping(left: min(16, body.width / 6))
    drawTitle(on: &canvas, in: body.row(0))
    let above = body.dropping(top: 1, bottom: below.height + (body.height >= 26 ? 1 : 0))
    cast.drawFaces(of: shown, in: above.dropping(right: track.width + 1), on: &canvas, context)
    drawFrame(on: &canvas, in: shown.isEmpty ? above : above.dropping(left: track.x - above.x))
    drawFilmstrip(on: &canvas, in: track.dropping(bottom: track.height - stripHeight))
    canvas.addTarget(track, as: .spot(0))

    var row = stripHeight
    func line(_ label: String, _ role: Role, isCurrent: Bool = false, _ cell: (Int) -> String) {
      canvas.write(label, isCurrent ? .selected : .muted, in: below.row(row).dropping(right: track.width + 1))
      canvas.write((0..<track.width).map(cell).joined(), role, in: track.row(row))
      row += 1
    }
    let curve = details.curve(count: track.width)
    let bars = Array(" ▁▂▃▄▅▆▇█")
    for part in (0..<curveHeight).reversed() {
      line(part == 0 ? "level" : "", .level) { column in
        curve[safe: column].map {
          String(bars[(max(1, Int(($0 / 9 * 8 * Double(curveHeight)).rounded())) - part * 8).clamped(to: 0...8)])
        } ?? " "
      }
    }
    line("highlights", .highlight) { _ in " " }
    drawHighlights(on: &canvas, in: track.row(row - 1))
    let keyFrame = details.keyFrame.map { columns($0, $0, in: track).lowerBound }
    line("", .border) { $0 == keyFrame ? "◆" : "─" }
    canvas.write(
      "▲", .cursor, in: track.row(row - 1).dropping(left: columns(page.time, page.time, in: track).lowerBound))
    for lane in lanes {
      let stays = lane.spans.map { columns($0.lowerBound, $0.upperBound, in: track) }
      line(lane.name, .presence, isCurrent: lane.isCurrent) { column in
        stays.contains { $0.contains(column) } ? "▆" : " "
      }
    }
  }

  /// Draws the highlights. Kept ones have their own sign and colour, and are drawn last so that no suggested one covers
  /// them.
  private func drawHighlights(on canvas: inout Canvas, in line: Rect) {
    func fill(from start: Double, to end: Double, with sign: String, _ role: Role) {
      let cells = columns(start, end, in: line)
      canvas.write(String(repeating: sign, count: cells.count), role, in: line.dropping(left: cells.lowerBound))
    }
    for highlight in details.highlights.reversed() {
      fill(from: highlight.span.lowerBound, to: highlight.span.upperBound, with: highlight.sign, highlight.role)
    }
    if let start = page.markStart {
      fill(from: min(start, page.time), to: max(start, page.time), with: "╌", .highlight)
    }
  }

  /// Returns the columns that a span of time covers, which are at least one.
  private func columns(_ start: Double, _ end: Double, in track: Rect) -> ClosedRange<Int> {
    func column(_ time: Double) -> Int {
      Int((time / max(details.duration, 0.001)).clamped(to: 0...1) * Double(track.width)).clamped(
        to: 0...max(0, track.width - 1))
    }
    return column(start)...max(column(start), column(end - 0.001))
  }

  private var foundLane: [(name: String, spans: [ClosedRange<Double>], isCurrent: Bool)] {
    guard let found = page.search.found, !found.isEmpty else { return [] }
    return [("found", found.map { $0.span.lowerBound...$0.span.upperBound }, false)]
  }

  private func drawTitle(on canvas: inout Canvas, in line: Rect) {
    let count = page.highlights.count
    let standing = page.current?.isKept == true ? "kept" : "suggested"
    let which =
      page.highlights.firstIndex { $0 == page.current }.map { "Highlight \($0 + 1) of \(count), \(standing)" }
      ?? count.counted("highlight")
    let motion = !page.isAnimating ? "" : page.playsOnlyHighlights ? "▶▶ " : "▶ "
    let clock = motion + "\(page.time.asPreciseClock) / \(details.duration.asPreciseClock)"
    let sound = context.sound.label.isEmpty ? "" : context.sound.label + "   "
    let used = canvas.write(
      [Span(sound, .muted), Span(clock, .title), Span("   " + which, page.current?.role ?? .muted)],
      in: line, .right)
    canvas.write(" \(page.item.path.name)", .title, in: line.dropping(right: used + 2))
  }

  /// Draws the frame. A stored frame shows at once. A held key cancels each exact frame in turn, so that one appears
  /// when the key is released.
  private func drawFrame(on canvas: inout Canvas, in area: Rect) {
    var placement = Placement<PictureSource>(
      .frame(item: page.item.id, time: page.time), in: context.fit(page.item.size, in: area))
    placement.isMoving = page.isAnimating
    placement.keepsLast = true
    if page.hasJumped {
      placement.standIn = .storedFrame(item: page.item.id, time: (page.time * 2).rounded() / 2 + 0.1)
    }
    if !area.isEmpty { canvas.place(placement) }
  }

  private func drawFilmstrip(on canvas: inout Canvas, in area: Rect) {
    guard !area.isEmpty, !details.levels.isEmpty else { return }
    let width = max(2, context.fit(page.item.size, in: area).width)
    let count = max(1, (area.width + 1) / (width + 1))
    for index in 0..<count {
      let x = area.x + (count > 1 ? index * (area.width - width) / (count - 1) : 0)
      let time = (Double(x - area.x) + Double(width) / 2) / Double(area.width) * details.duration
      canvas.place(
        Placement(
          .storedFrame(item: page.item.id, time: time), in: Rect(x: x, y: area.y, width: width, height: area.height)))
    }
  }
}

extension Highlight {
  fileprivate var role: Role { isKept ? .success : .highlight }
}
