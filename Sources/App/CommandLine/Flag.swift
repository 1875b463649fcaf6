/// An option on the command line.
struct Flag: Hashable, Sendable {
  let name: String
  var short: String?
  /// The name of the flag's value in the help, or nil if it takes no value.
  var value: String?
  var choices: [String] = []
  let help: String

  static let dataDirectory = Flag(
    name: "--data-dir", value: "DIR", help: "Use the library in DIR (or set LIKENESS_DATA_DIR)")
  static let models = Flag(
    name: "--models", value: "DIR", help: "Load the models from DIR (or set LIKENESS_MODELS)")
  static let json = Flag(name: "--json", help: "Print the result as one JSON value")
  static let yes = Flag(
    name: "--yes", short: "-y", help: "Answer yes to every question, including whether to analyze faces")
  static let jobs = Flag(
    name: "--jobs", short: "-j", value: "N", help: "Analyze at most N files at once (default: one for each core)")
  static let help = Flag(name: "--help", short: "-h", help: "Show the help")
  static let version = Flag(name: "--version", help: "Show the version")
  static let common = [dataDirectory, models, json, yes, jobs, help, version]

  static let theme = Flag(
    name: "--theme", value: "NAME", help: "Use a built-in theme, one of your own, or a theme file")
  static let colours = Flag(
    name: "--colors", value: "DEPTH", choices: ["auto", "truecolor", "256", "16", "none"],
    help: "How many colours to use")
  static let graphics = Flag(
    name: "--graphics", value: "KIND", choices: ["auto", "kitty", "sixel", "iterm", "symbols"],
    help: "How to draw pictures")
  static let browser = [theme, colours, graphics]

  static var all: [Flag] { common + browser + Command.all.flatMap { $0.flags + $0.requiredFlags } }
}
