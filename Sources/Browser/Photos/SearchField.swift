import Basics
import Model
import Screen

/// The query being typed, with names completed.
struct SearchField: Sendable {
  private var field: TextField
  private var completion = Completion()

  init(_ text: String) { field = TextField(text) }

  var text: String { field.text }

  /// Where the last word starts, or the last name in quotation marks.
  private var lastWord: Substring {
    let quotes = text.indices.filter { text[$0] == "\"" }
    if quotes.count % 2 == 1 { return text[quotes[quotes.count - 1]...] }
    if text.hasSuffix("\"") { return text[quotes[quotes.count - 2]...] }
    return text[(text.lastIndex { $0 == " " || $0 == "(" }.map(text.index(after:)) ?? text.startIndex)...]
  }

  private var typedName: String { lastWord.filter { $0 != "\"" } }

  mutating func handle(_ input: Input, _ context: Context) {
    guard field.isAtEnd, let name = completion.handle(input, typed: typedName, context) else {
      field.handle(input)
      return
    }
    let isPlain = name.allSatisfy(\.isLetter) && !["or", "and", "not", "only"].contains(name.lowercased())
    field = TextField(text[..<lastWord.startIndex] + (isPlain ? name : "\"\(name)\""))
  }

  func draw(error: QueryError?, on canvas: inout Canvas, _ context: Context) {
    field.draw(prompt: "/", on: &canvas)
    if let error {
      canvas.footer([])
      // The mark stands under the place, unless that would push the reason off the line.
      let column = 2 + text.prefix(error.offset).columns
      let fits = column + 2 + error.reason.columns <= canvas.footerLine.width
      canvas.write(
        fits ? "".padded(to: column) + "↑ " + error.reason : error.description, .error, in: canvas.footerLine)
    } else if text.isEmpty {
      canvas.footer([])
      canvas.write(
        "Anna or Ben · not Ben · only Anna · age:3 · 2019-06 · is:video · in:holiday", .muted, in: canvas.footerLine)
    } else {
      completion.draw(typed: typedName, after: [Hint("enter", "done"), Hint("esc", "clear")], on: &canvas, context)
    }
  }
}
