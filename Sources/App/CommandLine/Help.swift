import Model

/// The text of `--help`.
enum Help {
  static let tagline = "Browse your photos by the people in them, in the terminal. Everything stays on this machine."
  static let forms = [
    ("likeness [FOLDER…]", "Add the folders and open the browser"), ("likeness COMMAND …", "Run a command"),
  ]
  static let notes = [
    "PERSON is an ID from “likeness people”, or a name. FACE is an ID from “likeness faces”.",
    "Exit codes: 0 done (single files may have failed), 1 failed, 2 wrong usage, 3 analysis unavailable.",
  ]

  static func text(for invocation: Invocation) -> String {
    let word = invocation.command?.name ?? invocation.arguments.first?.description ?? ""
    let family = Command.all.filter { $0.name.hasPrefix(word + " ") }
    let notes = notes.joined(separator: "\n")
    guard let command = invocation.command else {
      guard family.isEmpty else { return paragraphs([section("Commands", family.map(row)), notes]) }
      return paragraphs([
        tagline, section("Usage", forms), section("Commands", Command.all.map(row)),
        section("Options", Flag.common.map(row)), section("Options of the browser", Flag.browser.map(row)), notes,
      ])
    }
    return paragraphs([
      "Usage: likeness \(command.usage)", command.summary + ".", section("Commands", family.map(row)),
      section("Options", (command.requiredFlags + command.flags + Flag.common).map(row)),
      section("Queries", command.arguments.contains("QUERY") ? QuerySyntax.examples : []), notes,
    ])
  }

  private static func row(_ command: Command) -> (String, String) { (command.usage, command.summary) }

  static func row(_ flag: Flag) -> (String, String) {
    let names = [flag.short, flag.name].compactMap { $0 }.joined(separator: ", ")
    return (
      names + (flag.value.map { " " + $0 } ?? ""),
      flag.help + (flag.choices.isEmpty ? "" : ": " + flag.choices.joined(separator: ", "))
    )
  }

  private static func paragraphs(_ texts: [String]) -> String {
    texts.filter { !$0.isEmpty }.joined(separator: "\n\n") + "\n"
  }

  /// Returns a titled table, or an empty string if it has no rows.
  private static func section(_ title: String, _ rows: [(String, String)]) -> String {
    rows.isEmpty ? "" : ([title + ":"] + Output.table(rows.map { ["  " + $0, $1] })).joined(separator: "\n")
  }
}
