/// A key press with its modifiers.
package struct Key: Hashable, Sendable {
  package enum Named: String, CaseIterable, Sendable {
    case up, down, left, right, home, end, enter, tab, backspace, delete, insert
    case pageUp = "pgup"
    case pageDown = "pgdn"
    case escape = "esc"
    case f1, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12
  }

  package enum Code: Hashable, Sendable {
    case character(Unicode.Scalar)
    case named(Named)
  }

  package struct Modifiers: OptionSet, Hashable, Sendable {
    package let rawValue: Int
    package init(rawValue: Int) { self.rawValue = rawValue }

    // The raw values are the bits that terminals report.
    package static let shift = Modifiers(rawValue: 1)
    package static let alt = Modifiers(rawValue: 2)
    package static let control = Modifiers(rawValue: 4)
  }

  private static let prefixes: [(String, Modifiers)] = [("ctrl-", .control), ("alt-", .alt), ("shift-", .shift)]

  package var code: Code
  package var modifiers: Modifiers

  package init(_ code: Code, _ modifiers: Modifiers = []) {
    self.code = code
    self.modifiers = modifiers
  }

  /// Parses a name in the form that `name` writes. Letter case matters only for a single letter without ctrl.
  package init?(name: String) {
    var rest: Substring = name[...]
    var modifiers: Modifiers = []
    while let (prefix, modifier) = Self.prefixes.first(where: { prefix, _ in
      rest.count > prefix.count && [prefix, prefix.dropLast() + "+"].contains(rest.prefix(prefix.count).lowercased())
    }) {
      modifiers.insert(modifier)
      rest = rest.dropFirst(prefix.count)
    }
    let word =
      ["escape": "esc", "return": "enter", "pageup": "pgup", "pagedown": "pgdn"][rest.lowercased()] ?? rest.lowercased()
    if let named = Named(rawValue: word) {
      self.init(.named(named), modifiers)
      return
    }
    let text =
      word == "space"
      ? " " : modifiers.contains(.control) ? word : modifiers.contains(.shift) ? rest.uppercased() : String(rest)
    guard let scalar = text.unicodeScalars.first, text.unicodeScalars.count == 1 else { return nil }
    self.init(.character(scalar), modifiers.subtracting(.shift))
  }

  package var name: String {
    let prefix = Self.prefixes.filter { modifiers.contains($0.1) }.map(\.0).joined()
    switch code {
    case .character(let scalar): return prefix + (scalar == " " ? "space" : String(scalar))
    case .named(let named): return prefix + named.rawValue
    }
  }

  /// The character that this key inserts into a text field, if any.
  package var typed: Unicode.Scalar? {
    if case .character(let scalar) = code, modifiers.isEmpty { scalar } else { nil }
  }
}

/// A mouse event.
package struct Mouse: Equatable, Sendable {
  package enum Kind: Sendable { case click, doubleClick, drag, wheelUp, wheelDown }

  package var kind: Kind
  package var position: Position

  package init(_ kind: Kind, at position: Position) {
    self.kind = kind
    self.position = position
  }
}

/// Anything that the user does in the terminal.
package enum Input: Equatable, Sendable {
  case key(Key)
  case paste(String)
  case mouse(Mouse)
}
