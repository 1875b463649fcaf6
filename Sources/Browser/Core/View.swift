import Basics
import Model
import Screen

extension BrowserState {
  private static let smallest = Size(width: 40, height: 12)

  package func view() -> Frame<PictureSource> { draw().frame }

  func draw() -> Canvas {
    var canvas = Canvas(size: context.size, theme: context.themes[0])
    let screen = Rect(context.size)
    guard screen.width >= Self.smallest.width, screen.height >= Self.smallest.height else {
      let lines = "Window too small: \(Self.smallest.width)×\(Self.smallest.height) needed".wrapped(
        to: max(screen.width, 1))
      let area = screen.centred(Size(width: screen.width, height: lines.count))
      for (row, line) in lines.enumerated() { canvas.write(line, .text, in: area.row(row), .centre) }
      return canvas
    }
    let header = HeaderView(current: tab, context: context)
    let hasShownActivity = header.draw(on: &canvas, in: screen.row(0).inset(x: 1))
    page.draw(on: &canvas, context)
    if let tip = context.tip {
      canvas.write([Span("Tip  ", .highlight), Span(tip)], in: screen.row(context.body.maxY).inset(x: 1))
    }
    // The news comes unasked, so it must not hide an error.
    if dialog is NewsDialog { dialog?.draw(on: &canvas, context) }
    if let notice = notice ?? waits.last.map({ (text: $0.sentenceCased, role: Role.highlight) }) {
      // A long error gets several lines, since its end is often the cause.
      let lines = notice.text.wrapped(to: screen.width - 2).prefix(4)
      let area = screen.dropping(top: screen.height - 1 - lines.count, bottom: 1)
      canvas.clear(area)
      for (row, line) in lines.enumerated() { canvas.write(line, notice.role, in: area.row(row).inset(x: 1)) }
    } else {
      let used = hasShownActivity ? 0 : header.drawActivity(on: &canvas, in: canvas.statusLine)
      canvas.write(page.status(context), .muted, in: canvas.statusLine.dropping(right: used > 0 ? used + 2 : 0))
    }
    drawFooter(on: &canvas)
    (page as? any TypingPage)?.drawField(on: &canvas, context)
    if !(dialog is NewsDialog) { dialog?.draw(on: &canvas, context) }
    return canvas
  }

  private func label(of binding: Binding) -> String {
    binding.action == .nextScreen ? tab.neighbour(isNext: true).title.lowercased() : binding.label
  }

  /// Draws the footer. The ways to the other actions always show, and the page's own hints are dropped from the end if
  /// there is no room.
  private func drawFooter(on canvas: inout Canvas) {
    func hints(_ actions: [Action]) -> [Hint] {
      actions.compactMap { action in
        context.keymap.binding(for: action, in: page.scope).flatMap { binding in
          binding.keys.first.map { Hint($0.shownName, label(of: binding), action: action) }
        }
      }
    }
    // Neighbouring hints with the same label, such as the two directions of a step, are joined.
    var own = hints(page.hints(context)).reduce(into: [Hint]()) { merged, hint in
      guard let last = merged.last, last.label == hint.label else {
        merged.append(hint)
        return
      }
      merged[merged.count - 1] = Hint(last.key + " " + hint.key, hint.label, action: hint.action)
    }
    let always = hints(stack.count > 1 ? [.back, .palette, .help] : [.palette, .help, .quit])
    while !own.isEmpty && Hint.width(of: own + always) > context.size.width - 2 { own.removeLast() }
    canvas.footer(own + always)
  }
}
