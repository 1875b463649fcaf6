import Model
import Screen

/// The field in which a query is typed. It completes names, albums, places and keywords.
struct SearchField: Sendable {
  private static let mostOffers = 50
  private static let completedFields: [String: WordSearch.Field] = [
    "place:": .place, "tag:": .keyword, "album:": .album,
  ]

  private var field: TextField
  private var completion = Completion()

  init(_ text: String) { field = TextField(text) }

  var text: String { field.text }

  /// The last term of the text, including its filter and any spaces inside quotation marks.
  private var lastTerm: Substring {
    var start = text.startIndex
    var isQuoted = false
    for index in text.indices {
      if text[index] == "\"" { isQuoted.toggle() }
      if !isQuoted && " (".contains(text[index]) { start = text.index(after: index) }
    }
    return text[start...]
  }

  private var typedTerm: String { lastTerm.filter { $0 != "\"" } }

  mutating func handle(_ input: Input, _ context: Context) {
    guard field.isAtEnd, let term = completion.handle(input, typed: typedTerm, from: { Self.offers(for: $0, context) })
    else {
      field.handle(input)
      return
    }
    field = TextField(text[..<lastTerm.startIndex] + term)
  }

  /// Returns the completions, each in the form in which it is written in a query.
  private static func offers(for typed: String, _ context: Context) -> [String] {
    let filter = completedFields.first { typed.lowercased().hasPrefix($0.key) }
    guard filter != nil || !typed.contains(":") else { return [] }
    let start = String(typed.dropFirst(filter?.key.count ?? 0))
    let names = filter == nil ? context.names(startingLike: start).map(Query.written) : []
    let words = context.vocabulary.completions(of: start, in: filter?.value, limit: mostOffers)
    return names + words.map(term(for:))
  }

  private static func term(for entry: Vocabulary.Entry) -> String {
    let filter = completedFields.first { $0.value == entry.field }?.key ?? ""
    return filter + Query.written(entry.text)
  }

  func draw(error: QueryError?, on canvas: inout Canvas, _ context: Context) {
    field.draw(prompt: "/", on: &canvas)
    if let error {
      // An arrow points at the mistake, unless that would push the reason off the line.
      let column = 2 + text.prefix(error.offset).columns
      let fits = column + 2 + error.reason.columns <= canvas.footerLine.width
      canvas.footer(mistake: fits ? "".padded(to: column) + "↑ " + error.reason : error.description)
    } else if text.isEmpty {
      canvas.footer([Hint("?", "syntax")], example: "Anna in Rome, summer 2015 · Anna or Ben · tag:beach · rating:4..")
    } else {
      let hints = [Hint("enter", "done"), Hint("esc", "clear")]
      completion.draw(typed: typedTerm, from: { Self.offers(for: $0, context) }, after: hints, on: &canvas)
    }
  }
}
