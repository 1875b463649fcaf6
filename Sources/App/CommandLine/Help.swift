enum Help {
  static let tagline = "Browse your photos by the people in them, in the terminal. Everything stays on this machine."
  static let forms = [
    ("likeness [FOLDER…]", "Add the folders and open the browser"), ("likeness COMMAND …", "Run a command"),
  ]
  static let notes = [
    "PERSON is an ID from “likeness people”, or a name.",
    "Exit codes: 0 done (single files may have failed), 1 failed, 2 wrong usage, 3 analysis unavailable.",
  ]

  static func text(for command: Command?) -> String {
    guard let command else {
      return paragraphs([
        tagline,
        "Usage:\n" + table(forms),
        "Commands:\n" + table(Command.all.map { ($0.usage, $0.summary) }), "Options:\n" + table(Flag.common.map(row)),
        "Options of the browser:\n" + table(Flag.browser.map(row)), notes.joined(separator: "\n"),
      ])
    }
    return paragraphs([
      "Usage: likeness \(command.usage)", command.summary + ".",
      "Options:\n" + table((command.requiredFlags + command.flags + Flag.common).map(row)),
      notes.joined(separator: "\n"),
    ])
  }

  static func row(_ flag: Flag) -> (String, String) {
    let names = [flag.short, flag.name].compactMap { $0 }.joined(separator: ", ")
    return (
      names + (flag.value.map { " " + $0 } ?? ""),
      flag.help + (flag.choices.isEmpty ? "" : ": " + flag.choices.joined(separator: ", "))
    )
  }

  private static func paragraphs(_ texts: [String]) -> String { texts.joined(separator: "\n\n") + "\n" }
  private static func table(_ rows: [(String, String)]) -> String {
    Output.table(rows.map { ["  " + $0, $1] }).joined(separator: "\n")
  }
}
