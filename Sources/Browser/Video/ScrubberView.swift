import Basics
import Model
import Screen

/// Draws a `VideoPage`. From the top it has the title, the frame, the filmstrip and the timeline. The faces of the
/// people who have a lane are beside the frame.
struct ScrubberView {
  let page: VideoPage
  let context: Context

  private var details: VideoDetails { page.details }

  func draw(on canvas: inout Canvas) {
    let body = context.body.inset(x: 1)
    let cast = page.cast
    let shown = cast.shown(count: max(0, body.height / 7 - foundLane.count))
    let people = shown.map {
      TimelineView.Lane(name: cast.members[$0].title, spans: cast.members[$0].spans, isCurrent: $0 == cast.current)
    }
    let gutter = min(16, body.width / 6)
    let timeline = TimelineView(
      page: page, lanes: foundLane + people, curveHeight: body.height >= 26 ? 2 : 1, gutter: gutter)
    let stripHeight = body.height >= 18 ? min(body.height / 8, 7) : 0
    let below = body.dropping(top: body.height - stripHeight - timeline.height)
    let track = below.dropping(left: gutter)
    drawTitle(on: &canvas, in: body.row(0))
    let above = body.dropping(top: 1, bottom: below.height + (body.height >= 26 ? 1 : 0))
    cast.drawFaces(of: shown, in: above.dropping(right: track.width + 1), on: &canvas, context)
    drawFrame(on: &canvas, in: shown.isEmpty ? above : above.dropping(left: gutter))
    drawFilmstrip(on: &canvas, in: track.dropping(bottom: timeline.height))
    timeline.draw(on: &canvas, in: below.dropping(top: stripHeight))
    canvas.addTarget(track, as: .spot(0))
  }

  private var foundLane: [TimelineView.Lane] {
    guard let found = page.search.found, !found.isEmpty else { return [] }
    return [.init(name: "found", spans: found.map { $0.span.lowerBound...$0.span.upperBound })]
  }

  private func drawTitle(on canvas: inout Canvas, in line: Rect) {
    let count = page.highlights.count
    let standing = page.current?.isKept == true ? "kept" : "suggested"
    let which =
      page.highlights.firstIndex { $0 == page.current }.map { "Highlight \($0 + 1) of \(count), \(standing)" }
      ?? count.counted("highlight")
    let motion = !page.isAnimating ? "" : page.playsOnlyHighlights ? "▶▶ " : "▶ "
    let speed = page.speed == 1 ? "" : "\(page.speed)".replacing(/\.0$/, with: "") + "× "
    let clock = speed + motion + "\(page.time.asPreciseClock) / \(details.duration.asPreciseClock)"
    let sound = context.sound.label.isEmpty ? "" : context.sound.label + "   "
    let used = canvas.write(
      [Span(sound, .muted), Span(clock, .title), Span("   " + which, page.current?.role ?? .muted)],
      in: line, .right)
    let date = page.item.taken.map { "  " + $0.date } ?? ""
    let name = " \(page.item.path.name)"
    let hasRoomForDate = name.columns + date.columns + used + 2 <= line.width
    canvas.write([Span(name, .title), Span(hasRoomForDate ? date : "", .muted)], in: line.dropping(right: used + 2))
  }

  /// Draws the frame. A stored frame shows at once. A held key cancels each exact frame in turn, so that one appears
  /// when the key is released.
  private func drawFrame(on canvas: inout Canvas, in area: Rect) {
    var placement = context.placement(ofFrameAt: page.time, of: page.item, isPlaying: page.isAnimating, in: area)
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
      let time = page.time(atShare: (Double(x - area.x) + Double(width) / 2) / Double(area.width))
      canvas.place(
        Placement(
          .storedFrame(item: page.item.id, time: time), in: Rect(x: x, y: area.y, width: width, height: area.height)))
    }
  }
}
