import Basics
import Model
import Screen

/// Asks for a name on the status line, so that the face stays in view. Known names are offered under it.
struct NameDialog: Dialog {
  private let prompt: String
  private var field: TextField
  private var completion = Completion()
  private var mistake: String?
  /// What an empty answer does. If this is nil, it only closes the dialog.
  private let whenEmpty: (label: String, intents: [Intent])?
  /// Gets the name, and the people who already have it.
  private let accept: @Sendable (String, [Person]) -> [Intent]

  /// Asks for a person's name. If someone else has that name, the user can merge the two or keep them as namesakes.
  static func naming(_ id: PersonID, seenAs face: FaceID, now name: String?) -> NameDialog {
    NameDialog(prompt: "Name:", field: TextField(name ?? ""), whenEmpty: nil) { name, holders in
      let rename = Intent.correct(.name(person: id, name))
      guard let holder = holders.first, !holders.contains(where: { $0.id == id }) else { return [rename] }
      let question = ChoiceDialog(
        title: "The same \(holder.title)?", paragraphs: ["There is already someone of this name, in \(holder.counts)."],
        choices: [
          .init(key: "y", label: "merge", intents: [.correct(.merge([holder.id, id]))]),
          .init(key: "n", label: "a namesake", intents: [rename]),
        ], faces: [(holder.cover, holder.title), (face, "this one")])
      return [.show(question)]
    }
  }

  static func merging(_ id: PersonID) -> NameDialog {
    NameDialog(prompt: "Merge with:", field: TextField(), whenEmpty: nil) { name, holders in
      holders.first { $0.id != id }.map { [.correct(.merge([$0.id, id]))] } ?? [
        .complain("nobody else is called \(name); to merge unnamed groups, select them first")
      ]
    }
  }

  static func moving(_ faces: [FaceID], prompt: String = "Move to:") -> NameDialog {
    let unnamed = Intent.correct(.move(faces: faces, to: .newPerson(name: nil)))
    return choosing(prompt, whenEmpty: ("to a new person", [unnamed])) { .move(faces: faces, to: $0) }
  }

  /// Asks whose face is being added. Without a box, the person is just said to be in the photo.
  static func adding(_ box: Box?, to item: ItemID) -> NameDialog {
    choosing(box == nil ? "Who else is in this photo?" : "This face is:", whenEmpty: nil) {
      .addFace(item: item, box: box, to: $0)
    }
  }

  /// Asks for a person by name. A name that nobody has makes a new person.
  private static func choosing(
    _ prompt: String, whenEmpty: (label: String, intents: [Intent])?,
    correction: @escaping @Sendable (Correction.Destination) -> Correction
  ) -> NameDialog {
    NameDialog(prompt: prompt, field: TextField(), whenEmpty: whenEmpty) { name, holders in
      let choices = holders.prefix(9).enumerated().map {
        ChoiceDialog.Choice(key: "\($0 + 1)", label: $1.counts, intents: [.correct(correction(.person($1.id)))])
      }
      if choices.count > 1 {
        return [
          .show(
            ChoiceDialog(
              title: "Which \(name)?", paragraphs: ["Several people have this name."], choices: choices,
              faces: holders.enumerated().map { ($1.cover, "\($0 + 1)") }))
        ]
      }
      return choices.first?.intents ?? [.correct(correction(.newPerson(name: name)))]
    }
  }

  /// Returns another dialog, with the text that has been typed into this one.
  func replaced(by other: NameDialog) -> NameDialog {
    var other = other
    other.field = field
    return other
  }

  /// Returns a dialog that also closes the page once a name is given.
  func closingPage() -> NameDialog {
    NameDialog(prompt: prompt, field: field, whenEmpty: whenEmpty) { [accept] in [.pop] + accept($0, $1) }
  }

  mutating func handle(_ input: Input, _ context: Context) -> [Intent]? {
    mistake = nil
    switch input.keyName {
    case "esc": return []
    case "enter" where field.text.trimmed.isEmpty: return whenEmpty?.intents ?? []
    case "enter":
      do {
        let name = try PersonName.cleaned(field.text)
        let folded = name.folded
        return accept(name, context.names.filter { $0.name?.folded == folded })
      } catch {
        mistake = "\(error)".sentenceCased
      }
    default:
      if let name = completion.handle(input, typed: field.text, from: context.names(startingLike:)) {
        field = TextField(name)
      } else {
        field.handle(input)
      }
    }
    return nil
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    field.draw(prompt: prompt, on: &canvas)
    if let mistake {
      canvas.footer(mistake: mistake)
    } else {
      let hints = [Hint("enter", field.text.isEmpty ? whenEmpty?.label ?? "save" : "save"), Hint("esc", "cancel")]
      completion.draw(typed: field.text, from: context.names(startingLike:), after: hints, on: &canvas)
    }
  }
}
