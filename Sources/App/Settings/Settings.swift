import Basics
import Browser
import Platform
import Terminal

/// The settings file and the user's themes, overridden by the command line's flags. A line with a mistake is ignored,
/// and the others still apply.
package struct Settings: Sendable {
  package private(set) var preferences = Preferences()
  package private(set) var colours: ColourDepth?
  package private(set) var graphics: Graphics?
  package private(set) var usesMouse = true
  /// The mistakes that were found. Each names the file, the line and the cause.
  package private(set) var warnings: [String] = []

  static func file(in environment: Environment) -> BytePath { environment.configHome / "likeness/config" }

  package init(environment: Environment) {
    let file = Self.file(in: environment)
    let folder = file.parent / "themes"
    for name in ((try? FileSystem.list(folder)) ?? []).map(\.name).sorted() where name.fileExtension == "theme" {
      noting(folder / name) { try $0.addTheme(at: folder / name) }
    }
    guard FileSystem.exists(file) else { return }
    noting(file) { settings in
      for entry in TypedText.entries(try Self.read(file)) {
        settings.noting(file, line: entry.line) { try $0.apply(entry, folder: file.parent) }
      }
    }
  }

  init(_ invocation: Invocation, environment: Environment) throws {
    self.init(environment: environment)
    if let text = invocation.text(.colours) { colours = try Self.choice(text) }
    if let text = invocation.text(.graphics) { graphics = try Self.choice(text) }
    do {
      if let name = invocation.path(.theme) { try chooseTheme(name, relativeTo: BytePath(".")) }
    } catch {
      throw UsageError("\(error)")
    }
  }

  func abilities(in environment: Environment) -> Abilities {
    Abilities(environment: environment, colours: colours, graphics: graphics)
  }

  private static func read(_ path: BytePath) throws -> String { try File(reading: path).readText(limit: 1_000_000) }

  private mutating func noting(_ path: BytePath, line: Int? = nil, _ body: (inout Settings) throws -> Void) {
    do {
      try body(&self)
    } catch {
      warnings.append("\(path)\(line.map { ", line \($0)" } ?? ""): \(SystemError.cause(of: error))")
    }
  }

  private mutating func apply(_ entry: TypedText.Entry, folder: BytePath) throws {
    guard let name = entry.key?.hyphenated else { throw Problem("expected “name = value”") }
    let unquoted = entry.value.wholeMatch(of: /"(.+)"/)?.1 ?? entry.value[...]
    let words = unquoted.split(whereSeparator: \.isWhitespace).map(String.init)
    // A comment may follow the value. The first word is never a comment, since "#" can be a key.
    let values = Array(words.prefix(1) + words.dropFirst().prefix { !$0.hasPrefix("#") })
    guard !values.isEmpty else { throw Problem("“\(name)” needs a value") }
    let section = entry.section.lowercased().split { $0 == "." || $0.isWhitespace }.map(String.init)
    if section.first == "keys" {
      let scope: KeyScope? = section.count == 1 ? nil : try Self.choice(section[1...].joined(), orAuto: false)
      try preferences.keymap.bind(name, to: values, in: scope)
      return
    }
    guard section.isEmpty else { throw Problem(unknown: "section", entry.section, among: ["keys"]) }
    let value = values.joined(separator: " ").filter { $0 != "\"" }
    switch name {
    case "theme": try chooseTheme(BytePath(value), relativeTo: folder)
    case "colors", "colours": colours = try Self.choice(value)
    case "graphics": graphics = try Self.choice(value)
    case "mouse": usesMouse = try Self.isOn(value, of: name)
    case "advance": preferences.advances = try Self.isOn(value, of: name)
    case "tile-size":
      let range = Preferences.tileHeights
      guard let rows = Int(value), range.contains(rows) else {
        throw Problem("“tile-size” is a number of rows from \(range.lowerBound) to \(range.upperBound)")
      }
      preferences.tileHeight = rows
    default:
      throw Problem(unknown: "setting", name, among: ["theme", "colors", "graphics", "mouse", "tile-size", "advance"])
    }
  }

  private static func isOn(_ value: String, of name: String) throws -> Bool {
    let truths = ["on": true, "yes": true, "true": true, "off": false, "no": false, "false": false]
    guard let isOn = truths[value.lowercased()] else { throw Problem("“\(name)” is on or off") }
    return isOn
  }

  /// Parses one of a type's values, or returns nil for "auto".
  private static func choice<Value: CaseIterable & RawRepresentable<String>>(_ text: String, orAuto: Bool = true) throws
    -> Value?
  {
    let word = text.lowercased()
    let automatic = orAuto ? ["auto"] : []
    guard Value(rawValue: word) != nil || automatic.contains(word) else {
      throw Problem(unknown: "value", text, among: automatic + Value.allCases.map(\.rawValue))
    }
    return Value(rawValue: word)
  }

  /// Adds a theme, replacing any theme of the same name. Returns its name.
  @discardableResult
  private mutating func addTheme(at path: BytePath) throws -> String {
    let theme = Theme(name: path.name.withoutExtension.description.hyphenated, file: try Self.read(path))
    warnings = (warnings + theme.mistakes.map { "\(path), line \($0.line): \($0.text)" }).unique
    let index = preferences.themes.firstIndex { $0.name == theme.name } ?? preferences.themes.count
    preferences.themes.replaceSubrange(index..<min(index + 1, preferences.themes.count), with: [theme])
    return theme.name
  }

  private mutating func chooseTheme(_ choice: BytePath, relativeTo folder: BytePath) throws {
    let isFile = choice.name != choice || choice.fileExtension == "theme"
    let name = isFile ? try addTheme(at: choice.isAbsolute ? choice : folder / choice) : choice.description.hyphenated
    let themes = preferences.themes
    guard let index = themes.firstIndex(where: { $0.name == name }) else {
      throw Problem(unknown: "theme", name, among: themes.map(\.name))
    }
    preferences.themes = Array(themes[index...] + themes[..<index])
  }
}
