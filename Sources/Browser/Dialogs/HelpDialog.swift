import Model
import Screen

/// Shows the current key bindings and the search syntax. This screen's keys come before those that work everywhere.
struct HelpDialog: Dialog {
  private static let columnGap = 2

  /// The screen whose keys are shown, or nil to show only the search syntax.
  private let scope: KeyScope?
  private var scroller = TextScroller()

  init(scope: KeyScope?) { self.scope = scope }

  mutating func handle(_ input: Input, _ context: Context) -> [Intent]? {
    let (lines, area) = content(context)
    return scroller.scroll(input, lines: lines.count, height: area.height, context) ? nil : []
  }

  private static func section(_ title: String, _ rows: [(keys: String, help: String)]) -> [[Span]] {
    [[Span(title, .title)]] + rows.map { [Span($0.keys.padded(to: 15) + " ", .key), Span($0.help)] } + [[]]
  }

  private func sections(_ context: Context) -> [[[Span]]] {
    let search = Self.section("Search", QuerySyntax.examples)
    guard let scope else { return [search] }
    let keys = scope.chain.map { scope in
      let rows = context.keymap.helpRows(of: scope).map { keys, help in
        // A key for each tab would not fit the column.
        let names = keys.map(\.shownName)
        return (
          (names.count < Tab.allCases.count ? names : names.prefix(2) + ["…"] + names.suffix(1)).joined(separator: " "),
          help
        )
      }
      return Self.section(scope.title, rows)
    }
    return scope == .photos ? keys.dropLast() + [search] + keys.suffix(1) : keys + [search]
  }

  private func content(_ context: Context) -> (lines: [[Span]], area: Rect) {
    let entries = Array(sections(context).joined().dropLast())
    let area = context.body.inset(x: 2).dropping(top: 1)
    let height = max(area.height, 1)
    let width = (entries.map(Self.width).max() ?? 0) + Self.columnGap
    let columns = max(1, min((area.width + Self.columnGap) / width, (entries.count + height - 1) / height))
    return (
      entries.chunks(of: columns * height).flatMap { Self.lines(of: $0, inColumns: columns, ofWidth: width) }, area
    )
  }

  private static func width(of entry: [Span]) -> Int { entry.reduce(0) { $0 + $1.text.columns } }

  private static func lines(of entries: [[Span]], inColumns columns: Int, ofWidth columnWidth: Int) -> [[Span]] {
    let height = (entries.count + columns - 1) / columns
    return (0..<height).map { row in
      stride(from: row, to: entries.count, by: height).flatMap { index in
        let used = width(of: entries[index])
        return entries[index] + (index + height < entries.count ? [Span("".padded(to: columnWidth - used))] : [])
      }
    }
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    let (lines, area) = content(context)
    canvas.clear(Rect(context.size).dropping(top: 1))
    scroller.draw(lines, in: area, on: &canvas)
    canvas.footer((lines.count > area.height ? [Hint("↑↓", "scroll")] : []) + [Hint("esc", "close")])
  }
}
