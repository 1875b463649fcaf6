import Basics
import Platform

/// How many colours the terminal can show.
package enum ColourDepth: String, CaseIterable, Sendable {
  case truecolor
  case indexed = "256"
  case basic = "16"
  case off = "none"
}

/// The ways in which pictures can reach the terminal, from the least preferred to the most.
///
/// iTerm2's protocol is preferred to kitty's, because terminals that support both implement iTerm2's better.
package enum Graphics: String, CaseIterable, Sendable {
  case symbols, sixel, kitty, iterm

  fileprivate var rank: Int { Self.allCases.firstIndex(of: self) ?? 0 }
}

/// What the terminal can show. This is guessed from the environment at first, and corrected as the terminal answers.
package struct Abilities: Equatable, Sendable {
  /// A detected value, with the reason that `likeness doctor` gives for it.
  package struct Finding<Value: Equatable & Sendable>: Equatable, Sendable {
    package var value: Value
    package var reason: String
    /// Whether the user chose the value. No answer from the terminal then changes it.
    var isFinal = false

    mutating func learn(_ value: Value, _ reason: String) {
      if !isFinal { self = Finding(value: value, reason: reason) }
    }
  }

  private static let nameQuestion = "\u{1B}[>q"
  /// The number among the device attributes that announces sixel graphics.
  private static let sixelAttribute = 4
  private static let noPixels = "the terminal has offered no pixel protocol"

  package var colours: Finding<ColourDepth>
  package var graphics: Finding<Graphics>
  /// The size of a cell in pixels, or nil until the terminal reports it.
  package private(set) var reportedCell: PixelSize?
  package var cell: PixelSize { reportedCell ?? PixelSize(width: 10, height: 20) }
  package var isUnicode = true
  package let isInTmux: Bool
  /// Whether the probe is finished. Its last question is for the device attributes, which every terminal answers.
  package private(set) var hasAnswered = false
  package let isOverSSH: Bool
  /// Whether `graphics` rests on LC_TERMINAL alone. That variable is inherited through SSH and by terminals that start
  /// each other, so any answer from the terminal overrides it.
  private var isGraphicsAGuess = false
  private var hasName = false
  private var sixelColours = 256
  private let term: String

  package init(environment: Environment, colours: ColourDepth? = nil, graphics: Graphics? = nil) {
    term = environment["TERM"] ?? ""
    isInTmux = term.hasPrefix("tmux") || environment["TMUX"] != nil
    isOverSSH = environment["SSH_CONNECTION"] != nil
    self.colours = Finding(value: colours ?? .basic, reason: "as chosen", isFinal: colours != nil)
    self.graphics = Finding(value: graphics ?? .symbols, reason: "as chosen", isFinal: graphics != nil)
    guessColours(environment)
    guessGraphics(environment)
  }

  private mutating func guessColours(_ environment: Environment) {
    if environment["NO_COLOR"] != nil {
      colours.learn(.off, "NO_COLOR is set")
      colours.isFinal = true
    } else if term == "linux" {
      colours.learn(.basic, "the Linux console")
    } else if ["truecolor", "24bit"].contains(environment["COLORTERM"]) {
      colours.learn(.truecolor, "COLORTERM says so")
    } else if isInTmux {
      colours.learn(.truecolor, "tmux takes it, and adapts it to the terminal outside")
    } else {
      let isKnown = ["-direct", "kitty", "ghostty", "alacritty", "foot", "wezterm"].contains { term.contains($0) }
      let reason = term.isEmpty ? "TERM is not set" : "TERM is \(term)"
      colours.learn(isKnown ? .truecolor : term.contains("256") ? .indexed : .basic, reason)
    }
  }

  private mutating func guessGraphics(_ environment: Environment) {
    if isInTmux {
      graphics.learn(.symbols, "in tmux, pixels need allow-passthrough, and kitty 0.28 or Ghostty outside")
    } else if term.contains("kitty") || term.contains("ghostty") {
      graphics.learn(.kitty, "TERM is \(term)")
    } else if environment["LC_TERMINAL"] == "iTerm2" && term.hasPrefix("xterm") {
      graphics.learn(.iterm, "LC_TERMINAL is iTerm2")
      isGraphicsAGuess = true
    } else {
      graphics.learn(.symbols, Self.noPixels)
    }
  }

  /// The questions to send to the terminal. Nothing waits for the answers, since some terminals give none.
  package var probe: String {
    guard term != "linux", !term.hasPrefix("vt"), term != "dumb" else { return "" }
    let cellAndAttributes = Receipts.request + "\u{1B}[16t\u{1B}[c"
    // The terminal outside tmux gets this question only if tmux has allow-passthrough on.
    if isInTmux { return Self.throughTmux(Self.nameQuestion) + cellAndAttributes }
    // GNU Screen would show the other questions as text.
    if term.hasPrefix("screen") { return cellAndAttributes }
    // This sets an unusual colour and asks what the colour is now. It then asks for the RGB capability.
    let colour = "\u{1B}[38;2;1;2;3m\u{1B}P$qm\u{1B}\\\u{1B}[m\u{1B}P+q524742\u{1B}\\"
    return colour + Kitty.query + Self.nameQuestion + "\u{1B}[?1;1;0S" + cellAndAttributes
  }

  /// The question to repeat inside tmux. tmux drops passed-through bytes while it has a redraw pending, as it does when
  /// a program starts.
  var secondProbe: String { isInTmux && !hasName ? Self.throughTmux(Self.nameQuestion) : "" }

  static func throughTmux(_ sequence: String) -> String {
    "\u{1B}Ptmux;" + sequence.replacing("\u{1B}", with: "\u{1B}\u{1B}") + "\u{1B}\\"
  }

  package mutating func learn(from reply: String) {
    let numbers = reply.split { !$0.isNumber }.compactMap { Int($0) }
    if (reply.hasPrefix("P1$r") && numbers.suffix(3) == [1, 2, 3]) || reply.hasPrefix("P1+r524742") {
      colours.learn(.truecolor, "the terminal says so")
    } else if reply.hasPrefix("P>|") {
      learn(name: String(reply.dropFirst(3)), version: numbers)
    } else if reply == Kitty.answer {
      offer(.kitty, "the terminal takes kitty's pictures")
    } else if reply.hasPrefix("[6;"), numbers.count == 3 {
      learnCell(PixelSize(width: numbers[2], height: numbers[1]))
    } else if reply.hasPrefix("[?1;0;"), reply.hasSuffix("S") {
      sixelColours = numbers.last ?? 0
    } else if reply.hasPrefix("[?"), reply.hasSuffix("c") {
      hasAnswered = true
      dropGuess()
      guard numbers.dropFirst().contains(Self.sixelAttribute), !isInTmux, !term.hasPrefix("screen") else { return }
      offer(sixelColours >= 256 ? .sixel : .symbols, "the terminal has sixel, with \(sixelColours) colours")
    }
  }

  private mutating func learn(name: String, version: [Int]) {
    let name = name.printable
    hasName = true
    dropGuess()
    if !isInTmux {
      if ["iTerm2", "WezTerm", "mintty"].contains(where: name.hasPrefix) { offer(.iterm, "the terminal is \(name)") }
    } else if name.hasPrefix("ghostty") || (name.hasPrefix("kitty") && !version.lexicographicallyPrecedes([0, 28])) {
      // A placeholder character identifies its picture by its colour, so this needs both colours and Unicode.
      if colours.value != .off && isUnicode {
        offer(.kitty, "placeholders, since tmux passes pictures through to \(name)")
      }
    }
  }

  private mutating func dropGuess() {
    if isGraphicsAGuess { graphics.learn(.symbols, Self.noPixels) }
    isGraphicsAGuess = false
  }

  private mutating func offer(_ offered: Graphics, _ reason: String) {
    dropGuess()
    if offered.rank >= graphics.value.rank { graphics.learn(offered, reason) }
  }

  mutating func learnCell(_ size: PixelSize) {
    if (2...200).contains(size.width) && (4...400).contains(size.height) { reportedCell = size }
  }

  /// Takes the cell size from the kernel's window size, whose pixel fields many terminals fill in.
  mutating func learnCell(from console: Console) {
    guard let window = console.windowSize else { return }
    learnCell(PixelSize(width: window.pixels.width / window.columns, height: window.pixels.height / window.rows))
  }

  /// Sends the probe and waits briefly for the answers, for commands that do not open the browser. Returns false if
  /// there is no terminal. Blocks.
  package mutating func ask() -> Bool {
    guard let console = [Console.output, .errors].first(where: \.isTerminal) else { return false }
    learnCell(from: console)
    return Console.whileReadingKeys {
      console.write(probe + "\r\u{1B}[K")
      var reader = InputReader()
      let wakeup = Wakeup()
      let deadline = ContinuousClock.now + .milliseconds(probe.isEmpty ? 0 : 700)
      // tmux answers for itself before the terminal outside does, so inside tmux the wait goes on.
      while !hasAnswered || (isInTmux && graphics.value == .symbols),
        !wakeup.wait(for: [Console.input.rawValue], timeout: deadline - .now).isEmpty, .now < deadline,
        let bytes = Console.input.read()
      {
        _ = reader.inputs(from: bytes, at: .now, abilities: &self)
      }
    }
  }
}
