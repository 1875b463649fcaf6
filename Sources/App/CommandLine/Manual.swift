import Browser
import Model

/// Generates the man page from the commands and the key bindings.
enum Manual {
  private static let variables = [
    ("LIKENESS_DATA_DIR", "The directory that holds the library"),
    ("LIKENESS_MODELS", "A folder with the models. Nothing is then downloaded"),
    ("HF_ENDPOINT", "Where to download the models from"),
    ("LIKENESS_SCENE_MODEL", "A JSON description of another scene model (the text itself, not a path)"),
    ("LIKENESS_OPENVINO", "A folder with the OpenVINO runtime"),
    ("LIKENESS_TEXT_LANGUAGES", "The languages to read in pictures, such as deu+eng (default: all installed)"),
    ("LIKENESS_TESSERACT", "The path of Tesseract's library"),
    ("NO_COLOR", "Turns off the colours of text and symbols"),
  ]

  static var roff: String {
    let commands = Command.all.map { command in
      let flags = options(command.requiredFlags + command.flags)
      return entry(command.usage, command.summary) + (flags.isEmpty ? "" : ".RS\n\(flags).RE\n")
    }
    let keys = KeyScope.allCases.map { scope in
      ".SS \(scope.title)\n"
        + Keymap.standard.bindings.filter { $0.scope == scope }.map {
          entry(
            $0.keys.isEmpty
              ? ":" + $0.label : $0.keys.map(\.name).filter { $0.utf8.count == $0.count }.joined(separator: " "),
            $0.help)
        }
        .joined()
    }
    let sections = [
      ("NAME", "likeness \\- browse photos by the people in them\n"),
      ("SYNOPSIS", Help.forms.map(entry).joined()),
      ("DESCRIPTION", ([Help.tagline] + Help.notes).map { ".PP\n\(escaped($0))\n" }.joined()),
      ("COMMANDS", commands.joined()),
      ("OPTIONS", options(Flag.common + Flag.browser)),
      ("QUERIES", QuerySyntax.examples.map(entry).joined()),
      ("KEYS", keys.joined()),
      ("ENVIRONMENT", variables.map(entry).joined()),
      (
        "FILES",
        entry("$XDG_DATA_HOME/likeness", "The library: names, analysis and cache")
          + entry("$XDG_DATA_HOME/likeness-runtime", "The models and the OpenVINO runtime")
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
      "\\": "\\e", "-": "\\-", "…": "...", "“": "\\(lq", "”": "\\(rq",
    ]
    return "\\&" + text.map { special[$0] ?? String($0) }.joined()
  }
}
