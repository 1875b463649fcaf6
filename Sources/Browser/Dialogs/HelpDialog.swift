import Screen

/// The live bindings: this screen's first, then those that hold everywhere.
struct HelpDialog: Dialog {
  private static let columnWidth = 48
  private let scope: KeyScope
  private var scroller = TextScroller()

  init(scope: KeyScope) { self.scope = scope }

  mutating func handle(_ input: Input, _ context: Context) -> [Intent]? {
    let (lines, area) = content(context)
    return scroller.scroll(input, lines: lines.count, height: area.height, context) ? nil : []
  }

  private func content(_ context: Context) -> (lines: [[Span]], area: Rect) {
    let entries = [scope, .everywhere].flatMap { scope -> [[Span]] in
      let bindings = context.keymap.bindings.filter { $0.scope == scope && !$0.keys.isEmpty }
      let rows = bindings.map { binding in
        [Span(binding.keys.map(\.shownName).joined(separator: " ").padded(to: 14) + " ", .key), Span(binding.help)]
      }
      return [[Span(scope.title, .title)]] + rows + [[]]
    }.dropLast()
    let area = context.body.inset(x: 2).dropping(top: 1)
    let columns = max(1, min(area.width / Self.columnWidth, (entries.count + area.height - 1) / max(area.height, 1)))
    let height = (entries.count + columns - 1) / columns
    let lines = (0..<height).map { row in
      stride(from: row, to: entries.count, by: height).flatMap { index in
        let used = entries[index].reduce(0) { $0 + $1.text.columns }
        return entries[index] + (index + height < entries.count ? [Span("".padded(to: Self.columnWidth - used))] : [])
      }
    }
    return (lines, area)
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    let (lines, area) = content(context)
    canvas.clear(Rect(context.size).dropping(top: 1))
    scroller.draw(lines, in: area, on: &canvas)
    canvas.footer((lines.count > area.height ? [Hint("↑↓", "scroll")] : []) + [Hint("esc", "close")])
  }
}
