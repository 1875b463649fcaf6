import Basics
import Library
import Screen

/// Asks for a path on the status line.
struct PathDialog: Dialog {
  private let prompt: String
  private var field: PathField
  private let accept: @Sendable (BytePath) -> [Intent]

  /// What to do if the answer is left empty.
  var ifEmpty: [Intent] = []

  init(
    _ prompt: String, suggesting text: String, offersMusic: Bool = false,
    accept: @escaping @Sendable (BytePath) -> [Intent]
  ) {
    self.prompt = prompt
    field = PathField(text)
    field.offersMusic = offersMusic
    self.accept = accept
  }

  func requests(_ context: Context) -> [any Request] { field.requests(context) }
  mutating func receive(_ answer: Answer, _ context: Context) { field.receive(answer, context) }

  mutating func handle(_ input: Input, _ context: Context) -> [Intent]? {
    switch input.keyName {
    case "esc": return []
    case "enter" where field.offersMusic && field.text.hasSuffix("/"):
      field.enterFolder(context)
      return nil
    case "enter": return field.text.trimmed.isEmpty ? ifEmpty : accept(context.expanded(field.text.trimmed))
    default:
      field.handle(input, context)
      return nil
    }
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    field.draw(prompt: prompt, hints: [Hint("enter", "ok"), Hint("esc", "cancel")], on: &canvas, context)
  }
}
