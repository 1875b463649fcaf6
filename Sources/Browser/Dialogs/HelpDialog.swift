import Basics
import Model
import Screen

/// Shows the keys by what the user sets out to do. What matters on this screen comes first, and the keys that work
/// everywhere and the search syntax follow.
struct HelpDialog: Dialog {
  private struct Section {
    let title: String
    let rows: [(keys: String, help: String)]
  }

  private static let narrowestColumn = 37
  private static let widestColumn = 50
  private static let columnGap = 2
  /// The column of keys is as wide as most of them need. A longer one pushes only its own text to the right.
  private static let narrowestKeys = 6

  /// The screen whose keys are shown, or nil to show only the search syntax.
  private let scope: KeyScope?
  private var scroller = TextScroller()

  init(scope: KeyScope?) { self.scope = scope }

  func passesOn(_ input: Input, _ context: Context) -> Bool {
    guard case .key(let key) = input, let scope else { return false }
    return context.keymap.action(for: key, in: scope) == .palette
  }

  mutating func handle(_ input: Input, _ context: Context) -> [Intent]? {
    scroller.scroll(input, lines: lines(context).count, height: area(context).height, context) ? nil : []
  }

  private func area(_ context: Context) -> Rect { Rect(context.size).dropping(top: 1, bottom: 1).inset(x: 2) }

  private static func sections(of bindings: [Binding], _ keymap: Keymap) -> [Section] {
    bindings.map(\.errand).unique.map { errand in
      let own = bindings.filter { $0.errand == errand }
      let rows = own.map { $0.together ?? $0.help }.unique.map { help in
        let keys = own.filter { $0.together ?? $0.help == help }.map(keymap.spelling)
        // The digits of the tabs are written as a range.
        return (
          (keys.count == Tab.families.count ? [keys[0], "…", keys[keys.count - 1]] : keys).joined(separator: " "), help
        )
      }
      return Section(title: errand, rows: rows)
    }
  }

  private func lines(_ context: Context) -> [[Span]] {
    let width = area(context).width
    let syntax = QuerySyntax.topics.map { Section(title: $0.title, rows: $0.examples) }
    var parts = [(title: "Searching", sections: syntax)]
    if let scope {
      // A key that this screen uses for something else is not listed for everywhere.
      let bindings = context.keymap.bindings(on: scope).filter {
        !$0.keys.isEmpty || context.keymap.binding(for: $0.action, in: scope)?.keys.isEmpty == true
      }
      let own = Self.sections(of: bindings.filter { $0.scope != .everywhere }, context.keymap)
      let common = Self.sections(of: bindings.filter { $0.scope == .everywhere }, context.keymap)
      parts = [(scope.title, own), (KeyScope.everywhere.title, common)] + parts
    }
    return parts.filter { !$0.sections.isEmpty }.flatMap { title, sections in
      let rule = Span(" " + String(repeating: "─", count: max(0, width - title.columns - 1)), .border)
      return [[Span(title, .highlight), rule]] + Self.columns(of: sections, width: width)
    }.dropLast()
  }

  /// Puts each section under the column that is the shortest so far.
  private static func columns(of sections: [Section], width: Int) -> [[Span]] {
    let count = max(1, (width + columnGap) / (width > 120 ? widestColumn : narrowestColumn + columnGap))
    let columnWidth = (width + columnGap) / count - columnGap
    var columns = [[[Span]]](repeating: [], count: count)
    for section in sections {
      columns[columns.indices.min(on: { columns[$0].count }) ?? 0] += lines(of: section, width: columnWidth) + [[]]
    }
    return (0..<(columns.map(\.count).max() ?? 0)).map { row in
      columns.enumerated().flatMap { index, column in
        let spans = column[safe: row] ?? []
        let used = spans.reduce(0) { $0 + $1.text.columns }
        return spans + (index < count - 1 ? [Span("".padded(to: columnWidth + columnGap - used))] : [])
      }
    }
  }

  private static func lines(of section: Section, width: Int) -> [[Span]] {
    let widths = section.rows.map(\.keys.columns).sorted()
    let aligned = max(narrowestKeys, widths[widths.count * 2 / 3])
    return [[Span(section.title, .title)]]
      + section.rows.flatMap {
        hangingLines(Span($0.keys, .key), $0.help, indent: max(aligned, $0.keys.columns) + 1, width: width)
      }
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    let (lines, area) = (lines(context), area(context))
    canvas.clear(Rect(context.size).dropping(top: 1))
    scroller.draw(lines, in: area, on: &canvas)
    let palette = scope == nil ? [] : [Hint(context.key(.palette), "find an action by its name")]
    canvas.footer((lines.count > area.height ? [Hint("↑↓", "scroll")] : []) + palette + [Hint("esc", "close")])
  }
}
