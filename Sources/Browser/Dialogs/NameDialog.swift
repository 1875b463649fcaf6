import Basics
import Model
import Screen

/// Asks for a name on the status line, so that the face stays in view.
struct NameDialog: Dialog {
  private var field: TextField
  private let person: Person
  private var mistake: String?

  init(person: Person) { (field, self.person) = (TextField(person.name ?? ""), person) }

  mutating func handle(_ input: Input, _ context: Context) -> [Intent]? {
    mistake = nil
    switch input.keyName {
    case "esc": return []
    case "enter" where field.text.trimmed.isEmpty: return []
    case "enter":
      do {
        return [.effect(.correct(.name(person: person.id, try PersonName.cleaned(field.text))))]
      } catch {
        mistake = "\(error)"
      }
    default: field.handle(input)
    }
    return nil
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    field.draw(prompt: "Name:", on: &canvas)
    canvas.footer(mistake == nil ? [Hint("enter", "save"), Hint("esc", "cancel")] : [])
    canvas.write(mistake?.sentenceCased ?? "", .error, in: canvas.footerLine)
  }
}

extension Input {
  var keyName: String? { if case .key(let key) = self { key.name } else { nil } }
}
