import Screen

/// The live bindings: this screen's first, then those that hold everywhere. The search syntax comes with them.
struct HelpDialog: Dialog {
  private static let columnWidth = 48
  private static let syntax = [
    ("Anna Rome", "Both: a person, or any word"), ("Anna or Ben", "Either; brackets group"), ("not Ben", "Without"),
    ("only Anna", "And nobody else"), ("\"New York\"", "A name or a phrase"),
    ("about:\"a cake\"", "What the picture shows"), ("like:~/a.jpg", "Pictures like that file"),
    ("place:italy", "A town, region or country"),
    ("album:oma", "An album"), ("tag:beach", "A keyword"), ("caption:cake", "A title or a caption"),
    ("camera:nikon", "A camera"),
    ("file:IMG_10", "A file's name"), ("in:holiday", "A folder's name"), ("rating:4..", "Stars"),
    ("2019-06..2020", "Dates"), ("summer 2015", "A season; or july 2015"), ("Anna age:..2", "Years from her birth"),
    ("is:video", "Or is:photo, is:undated"), ("is:favourite", "Or is:discarded"), ("is:blurred", "Or is:screenshot"),
  ]

  /// Nil for the syntax alone.
  private let scope: KeyScope?
  private var scroller = TextScroller()

  init(scope: KeyScope?) { self.scope = scope }

  mutating func handle(_ input: Input, _ context: Context) -> [Intent]? {
    let (lines, area) = content(context)
    return scroller.scroll(input, lines: lines.count, height: area.height, context) ? nil : []
  }

  private static func section(_ title: String, _ rows: [(keys: String, help: String)]) -> [[Span]] {
    [[Span(title, .title)]] + rows.map { [Span($0.keys.padded(to: 14) + " ", .key), Span($0.help)] } + [[]]
  }

  private func sections(_ context: Context) -> [[[Span]]] {
    let search = Self.section("Search", Self.syntax)
    guard let scope else { return [search] }
    let keys = scope.chain.map { scope in
      let bindings = context.keymap.bindings.filter { $0.scope == scope && !$0.keys.isEmpty }
      // Actions with one line of help share a row, with a key each.
      let rows = bindings.map(\.help).unique.map { help in
        let alike = bindings.filter { $0.help == help }
        let keys = alike.count == 1 ? alike[0].keys : alike.map { $0.keys[0] }
        return (keys.map(\.shownName).joined(separator: " "), help)
      }
      return Self.section(scope.title, rows)
    }
    return scope == .photos ? keys.dropLast() + [search] + keys.suffix(1) : keys + [search]
  }

  private func content(_ context: Context) -> (lines: [[Span]], area: Rect) {
    let entries = Array(sections(context).joined().dropLast())
    let area = context.body.inset(x: 2).dropping(top: 1)
    let columns = max(1, min(area.width / Self.columnWidth, (entries.count + area.height - 1) / max(area.height, 1)))
    return (entries.chunks(of: columns * max(area.height, 1)).flatMap { Self.lines(of: $0, inColumns: columns) }, area)
  }

  private static func lines(of entries: [[Span]], inColumns columns: Int) -> [[Span]] {
    let height = (entries.count + columns - 1) / columns
    return (0..<height).map { row in
      stride(from: row, to: entries.count, by: height).flatMap { index in
        let used = entries[index].reduce(0) { $0 + $1.text.columns }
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
