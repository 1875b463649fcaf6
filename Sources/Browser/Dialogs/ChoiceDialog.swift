import Screen

/// A question with a key for each answer. Esc and `n` leave it unanswered.
struct ChoiceDialog: Dialog {
  struct Choice {
    let key: String
    let label: String
    let intents: [Intent]
  }

  let title: String
  let paragraphs: [String]
  let choices: [Choice]

  func handle(_ input: Input, _ context: Context) -> [Intent]? {
    choices.first { $0.key == input.keyName?.lowercased() }?.intents
      ?? (["esc", "n", "q"].contains(input.keyName) ? [] : nil)
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    let hints = choices.map { Hint($0.key, $0.label) } + [Hint("esc", "cancel")]
    let width = min(context.size.width - 8, 62)
    let lines = paragraphs.flatMap { $0.wrapped(to: width) + [""] }
    let inside = canvas.panel(title, size: Size(width: width, height: lines.count + 1), in: context.body)
    for (row, line) in lines.enumerated() { canvas.write(line, .text, in: inside.row(row)) }
    canvas.write(hints.flatMap { [Span($0.key, .key), Span(" \($0.label)   ", .muted)] }, in: inside.row(lines.count))
    canvas.footer(hints)
  }
}
