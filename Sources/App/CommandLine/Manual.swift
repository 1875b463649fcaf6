import Browser

/// The man page, made from the tables behind the help and the keys.
enum Manual {
  static var roff: String {
    let commands = Command.all.map { command in
      let flags = options(command.requiredFlags + command.flags)
      return entry(command.usage, command.summary) + (flags.isEmpty ? "" : ".RS\n\(flags).RE\n")
    }
    let keys = KeyScope.allCases.map { scope in
      ".SS \(scope.title)\n"
        + Keymap.standard.bindings.filter { $0.scope == scope }.map {
          entry($0.keys.map(\.name).joined(separator: " "), $0.help)
        }.joined()
    }
    let sections = [
      ("NAME", "likeness \\- browse photos by the people in them\n"),
      ("SYNOPSIS", Help.forms.map(entry).joined()),
      ("DESCRIPTION", ([Help.tagline] + Help.notes).map { ".PP\n\(escaped($0))\n" }.joined()),
      ("COMMANDS", commands.joined()),
      ("OPTIONS", options(Flag.common + Flag.browser)),
      ("KEYS", keys.joined()),
      (
        "FILES",
        entry("$XDG_DATA_HOME/likeness", "The library: names, analysis and cache")
          + entry("$XDG_DATA_HOME/likeness-runtime", "The face models")
          + entry("$XDG_CONFIG_HOME/likeness", "The settings file, config, and your own themes, in themes")
      ),
    ]
    return ".TH LIKENESS 1 \"\" \"likeness \(Likeness.version)\"\n" + sections.map { ".SH \($0)\n\($1)" }.joined()
  }

  private static func options(_ flags: [Flag]) -> String { flags.map(Help.row).map(entry).joined() }

  private static func entry(_ term: String, _ text: String) -> String {
    ".TP\n\\fB\(escaped(term))\\fR\n\(escaped(text)).\n"
  }

  private static func escaped(_ text: String) -> String {
    let special: [Character: String] = [
      "\\": "\\e", "-": "\\-", "…": "...", "“": "\\(lq", "”": "\\(rq", "§": "section\\-sign", "£": "pound\\-sign",
    ]
    return "\\&" + text.map { special[$0] ?? String($0) }.joined()
  }
}
