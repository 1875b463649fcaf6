import Basics
import Platform

package enum ColourDepth: String, CaseIterable, Sendable {
  case truecolor
  case indexed = "256"
  case basic = "16"
  case off = "none"
}

/// What the terminal can show, from the environment at first, and better once it has answered.
package struct Abilities: Equatable, Sendable {
  /// A choice, with the reason for `likeness doctor`.
  package struct Finding<Value: Equatable & Sendable>: Equatable, Sendable {
    package var value: Value
    package var reason: String
    /// No answer changes what the user chose.
    var isFinal = false

    mutating func learn(_ value: Value, _ reason: String) {
      if !isFinal && value != self.value { self = Finding(value: value, reason: reason) }
    }
  }

  package var colours: Finding<ColourDepth>
  /// Assumed, until the terminal says.
  package var cell = PixelSize(width: 10, height: 20)
  package var isUnicode = true
  /// The device attributes are asked for last, and every terminal answers those.
  package private(set) var hasAnswered = false
  private let term: String

  package init(environment: Environment, colours chosen: ColourDepth?) {
    term = environment["TERM"] ?? ""
    colours =
      chosen.map { Finding(value: $0, reason: "as chosen", isFinal: true) }
      ?? Self.guessColours(environment, term: term)
  }

  private static func guessColours(_ environment: Environment, term: String) -> Finding<ColourDepth> {
    if environment["NO_COLOR"] != nil { return Finding(value: .off, reason: "NO_COLOR is set", isFinal: true) }
    if term == "linux" { return Finding(value: .basic, reason: "the Linux console") }
    if ["truecolor", "24bit"].contains(environment["COLORTERM"]) {
      return Finding(value: .truecolor, reason: "COLORTERM says so")
    }
    if term.hasPrefix("tmux") || environment["TMUX"] != nil {
      return Finding(value: .truecolor, reason: "tmux takes it, and adapts it to the terminal outside")
    }
    let isKnown = ["-direct", "kitty", "ghostty", "alacritty", "foot", "wezterm"].contains { term.contains($0) }
    return Finding(value: isKnown ? .truecolor : term.contains("256") ? .indexed : .basic, reason: "TERM is \(term)")
  }

  /// The questions to send. Nothing waits for the answers, as some terminals give none.
  package var probe: String {
    guard term != "linux", !term.hasPrefix("vt"), term != "dumb" else { return "" }
    // Sets an odd colour and asks what the colour is now; then asks for the RGB capability. Screen shows both as text.
    let colour = "\u{1B}[38;2;1;2;3m\u{1B}P$qm\u{1B}\\\u{1B}[m\u{1B}P+q524742\u{1B}\\"
    return (term.hasPrefix("screen") ? "" : colour) + "\u{1B}[16t\u{1B}[c"
  }

  package mutating func learn(from reply: String) {
    let numbers = reply.split { !$0.isNumber }.compactMap { Int($0) }
    if (reply.hasPrefix("P1$r") && numbers.suffix(3) == [1, 2, 3]) || reply.hasPrefix("P1+r524742") {
      colours.learn(.truecolor, "the terminal says so")
    } else if reply.hasPrefix("[6;"), numbers.count == 3 {
      learnCell(PixelSize(width: numbers[2], height: numbers[1]))
    } else if reply.hasPrefix("[?"), reply.hasSuffix("c") {
      hasAnswered = true
    }
  }

  mutating func learnCell(_ size: PixelSize) {
    if (2...200).contains(size.width) && (4...400).contains(size.height) { cell = size }
  }
}
