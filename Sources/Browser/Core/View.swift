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
    drawHeader(on: &canvas, in: screen.row(0).inset(x: 1))
    page.draw(on: &canvas, context)
    // The news comes unasked, so it must not hide an error.
    if dialog is NewsDialog { dialog?.draw(on: &canvas, context) }
    if let notice = notice ?? waits.last.map({ (text: $0.sentenceCased, role: Role.highlight) }) {
      // A long error gets several lines, since its end is often the cause.
      let lines = notice.text.wrapped(to: screen.width - 2).prefix(4)
      let area = screen.dropping(top: screen.height - 1 - lines.count, bottom: 1)
      canvas.clear(area)
      for (row, line) in lines.enumerated() { canvas.write(line, notice.role, in: area.row(row).inset(x: 1)) }
    } else {
      canvas.write(page.status(context), .muted, in: canvas.statusLine)
    }
    drawFooter(on: &canvas)
    (page as? any TypingPage)?.drawField(on: &canvas, context)
    if !(dialog is NewsDialog) { dialog?.draw(on: &canvas, context) }
    return canvas
  }

  private func drawHeader(on canvas: inout Canvas, in line: Rect) {
    let progress = context.exportProgress ?? context.progress
    let idleNote = idleNote
    let names = Tab.allCases.compactMap { context.keymap.binding(for: $0.action, in: .everywhere)?.label }
    let room = line.width - (progress == nil ? idleNote.text.columns : 26)
    // In a narrow window the tabs first move closer together, and then all but the current one lose their names.
    let closeWidth = names.map { $0.columns + 3 }.reduce(1, +)
    let isClose = (closeWidth..<closeWidth + names.count).contains(room)
    var rest = line
    var followsSpace = false
    for candidate in Tab.allCases {
      guard let binding = context.keymap.binding(for: candidate.action, in: .everywhere) else { continue }
      let key = binding.keys.first.map { $0.shownName + " " } ?? ""
      let isCurrent = candidate == tab
      let name = room < closeWidth && !isCurrent ? key : key + binding.label + (isClose && !isCurrent ? "" : " ")
      let title = isClose && followsSpace ? name : " " + name
      followsSpace = isCurrent
      let used = canvas.write(title, candidate == tab ? .currentTab : .tab, in: rest)
      canvas.addTarget(Rect(x: rest.x, y: rest.y, width: used, height: 1), as: .action(candidate.action))
      rest = rest.dropping(left: used)
    }
    rest = rest.dropping(left: 1)
    canvas.write(progress.map { Self.spans(for: $0, width: rest.width) } ?? [idleNote], in: rest, .right)
  }

  /// What the header says about the analysis while nothing is running.
  private var idleNote: Span {
    switch context.analysis {
    case .paused: Span("Paused", .muted)
    case .blocked: Span("Analysis cannot run", .error)
    default: Span("")
    }
  }

  /// Returns as much of the progress as fits. The bar shrinks first, and then the words are dropped.
  private static func spans(for progress: ScanProgress, width: Int) -> [Span] {
    let time = progress.timeLeft.map { " " + $0 } ?? ""
    let counts = progress.total > 0 ? "\(progress.done.grouped)/\(progress.total.grouped)" : progress.label
    let label = progress.label.columns + time.columns + 7 <= width ? progress.label : counts
    let length = min(16, width - label.columns - time.columns - 1)
    guard let fraction = progress.fraction, length >= 4 else { return [Span(label + time, .muted)] }
    let filled = Int(fraction.clamped(to: 0...1) * Double(length))
    return [
      Span(label + " ", .muted), Span(String(repeating: "━", count: filled), .progress),
      Span(String(repeating: "─", count: length - filled), .border), Span(time, .muted),
    ]
  }

  /// Draws the footer. Help and quit always show, and the page's own hints are dropped from the end if there is no
  /// room.
  private func drawFooter(on canvas: inout Canvas) {
    func hints(_ actions: [Action]) -> [Hint] {
      actions.compactMap { action in
        context.keymap.binding(for: action, in: page.scope).flatMap { binding in
          binding.keys.first.map { Hint($0.shownName, binding.label, action: action) }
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
    let always = hints((stack.count > 1 ? [.back] : []) + [.help, .quit])
    while !own.isEmpty && Hint.width(of: own + always) > context.size.width - 2 { own.removeLast() }
    canvas.footer(own + always)
  }
}
