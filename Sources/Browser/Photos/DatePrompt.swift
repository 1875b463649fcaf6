import Model

extension PromptDialog {
  static func date(of subject: ItemSet, count: Int) -> PromptDialog {
    let prompt = count == 1 ? "Date:" : "Date of \(count.counted("file")):"
    return PromptDialog(prompt, text: "", example: "2015-06-21 14:30 · 1948 · +1h · -2d · none") { text, _ in
      [.correct(.redate(subject, try DateChange(dateOrShift: text)))]
    }
  }
}
