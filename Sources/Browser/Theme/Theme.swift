import Basics
import Screen
import Themes

/// What a piece of the interface is for. Themes give each role a look.
package enum Role: String, CaseIterable, Sendable {
  case text, muted, title, key, tab, border, cursor, selected, progress, success, error, level, highlight, presence
  case currentTab = "current-tab"
}

/// The look of each role. The built-in themes are embedded in the code, so the program needs no files beside it.
package struct Theme: Sendable {
  package static let builtIn = builtInThemes.map {
    Theme(name: $0.name, file: String(decoding: $0.file, as: UTF8.self))
  }

  package let name: String
  /// The lines that could not be read, which are ignored.
  package private(set) var mistakes: [Mistake] = []
  private var styles: [Role: Style] = [:]

  package init(name: String, file: String) {
    self.name = name
    let entries = TypedText.entries(file)
    // The other roles build on "text", so that is read first, wherever it stands in the file.
    for entry in entries.filter({ $0.key == "text" }) + entries.filter({ $0.key != "text" }) {
      do {
        guard let key = entry.key else { throw Problem("expected “role = look”") }
        guard let role = Role(rawValue: key.hyphenated) else {
          throw Problem(unknown: "role", key, among: Role.allCases.map(\.rawValue))
        }
        styles[role] = try Self.style(entry.value, over: self[.text])
      } catch {
        mistakes.append(Mistake(line: entry.line, text: "\(error)"))
      }
    }
  }

  /// The style of a role. One that the theme leaves out gets a default that still tells it apart.
  package subscript(role: Role) -> Style {
    if let style = styles[role] { return style }
    var style = styles[.text] ?? Style()
    if role == .currentTab { style.attributes.insert(.reverse) }
    if [.title, .key, .cursor, .selected, .error].contains(role) { style.attributes.insert(.bold) }
    return style
  }

  /// Whether the background is dark. The terminal's own is taken to be.
  var isDark: Bool {
    guard case .rgb(let red, let green, let blue) = self[.text].background else {
      return ![7, 15, 230, 231, 253, 254, 255].map(Colour.indexed).contains(self[.text].background)
    }
    return Int(red) + Int(green) + Int(blue) < 3 * 128
  }

  private static func style(_ text: String, over base: Style) throws -> Style {
    let attributes: [String: Style.Attributes] = [
      "bold": .bold, "dim": .dim, "italic": .italic, "underline": .underline, "reverse": .reverse,
    ]
    var style = Style(foreground: base.foreground, background: base.background)
    var words = text.lowercased().split { $0.isWhitespace || ",\"'".contains($0) }.map(String.init)[...]
    while let word = words.popFirst(), word != "#" {
      if let attribute = attributes[word] {
        style.attributes.insert(attribute)
      } else if word == "on" {
        style.background = try colour(words.popFirst() ?? "")
      } else {
        style.foreground = try colour(word)
      }
    }
    return style
  }

  private static func colour(_ word: String) throws -> Colour {
    let basic = ["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"]
    if word == "default" { return .standard }
    if let index = (basic + basic.map { "bright-" + $0 }).firstIndex(of: word) { return .indexed(UInt8(index)) }
    if let index = UInt8(word) { return .indexed(index) }
    let digits = word.count == 4 ? word.dropFirst().map { "\($0)\($0)" }.joined() : String(word.dropFirst())
    guard word.hasPrefix("#"), digits.count == 6, let value = UInt32(digits, radix: 16) else {
      throw Problem("“\(word)” is not a colour; write #rrggbb, 0 to 255, a name such as red, or default")
    }
    return .rgb(UInt8(value >> 16), UInt8(value >> 8 & 255), UInt8(value & 255))
  }
}

/// A line of a settings or theme file that was ignored.
package struct Mistake: Equatable, Sendable {
  package let line: Int
  package let text: String

  package init(line: Int, text: String) {
    self.line = line
    self.text = text
  }
}
