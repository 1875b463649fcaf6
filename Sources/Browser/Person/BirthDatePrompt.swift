import Model

extension PromptDialog {
  static func birthDate(of person: Person) -> PromptDialog {
    let prompt = person.born == nil ? "Born (2015-06-21, 2015-06 or 2015):" : "Born (or “none”):"
    return PromptDialog(prompt, text: person.born?.description ?? "") { text, _ in
      [.correct(.setBorn(person: person.id, try BirthDate.orNone(text)))]
    }
  }
}
