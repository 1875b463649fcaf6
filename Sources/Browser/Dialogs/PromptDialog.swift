import Basics
import Screen

/// Asks for one line of text on the status line.
struct PromptDialog: Dialog {
  var prompt: String
  /// What to do if the answer is left empty.
  var ifEmpty: [Intent] = []
  private var field: TextField
  private let example: String
  private var mistake: String?
  /// Gets the answer. If it throws, the prompt stays open and shows the reason.
  private let accept: @Sendable (String, Context) throws -> [Intent]

  init(
    _ prompt: String, text: String, example: String = "",
    accept: @escaping @Sendable (String, Context) throws -> [Intent]
  ) {
    self.prompt = prompt
    field = TextField(text)
    self.example = example
    self.accept = accept
  }

  mutating func handle(_ input: Input, _ context: Context) -> [Intent]? {
    mistake = nil
    switch input.keyName {
    case "esc": return []
    case "enter" where field.text.trimmed.isEmpty: return ifEmpty
    case "enter":
      do {
        return try accept(field.text.trimmed, context)
      } catch {
        mistake = "\(error)".sentenceCased
      }
    default: field.handle(input)
    }
    return nil
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    field.draw(prompt: prompt, on: &canvas)
    if let mistake {
      canvas.footer(mistake: mistake)
    } else {
      canvas.footer([Hint("enter", "ok"), Hint("esc", "cancel")], example: example)
    }
  }
}
