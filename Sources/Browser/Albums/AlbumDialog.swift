import Basics
import Library
import Model
import Screen

/// Asks which album to add something to. It suggests the last album used, and typing replaces that suggestion.
struct AlbumDialog: Dialog {
  private let set: ItemSet
  private let count: Int
  private var field: TextField
  private var isSuggestion = true
  private var completion = Completion()
  private var names: [String] = []

  init(adding set: ItemSet, count: Int, _ context: Context) {
    self.set = set
    self.count = count
    field = TextField(context.lastAlbum ?? "")
  }

  func requests(_ context: Context) -> [any Request] { [AlbumNamesRequest()] }

  mutating func receive(_ answer: Answer, _ context: Context) {
    if let (_, latest) = answer.to(AlbumNamesRequest.self) { names = latest }
  }

  private var typed: String { isSuggestion ? "" : field.text }

  mutating func handle(_ input: Input, _ context: Context) -> [Intent]? {
    if input.keyName == "esc" { return [] }
    if input.keyName == "enter" {
      return field.text.trimmed.isEmpty ? [] : [.correct(.album(.add(set, to: field.text.trimmed)))]
    }
    if let name = completion.handle(input, typed: typed, from: names.starting(like:)) {
      field = TextField(name)
    } else {
      if isSuggestion && !input.typedText.isEmpty { field = TextField() }
      field.handle(input)
    }
    isSuggestion = false
    return nil
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    field.draw(prompt: count == 1 ? "Put into the album:" : "Put \(count.grouped) into the album:", on: &canvas)
    let isKnown = names.contains { $0.folded == field.text.trimmed.folded }
    let hints = [Hint("enter", isKnown ? "add" : "create"), Hint("esc", "cancel")]
    completion.draw(typed: typed, from: names.starting(like:), after: hints, on: &canvas)
  }
}
