import Screen

/// Turns the terminal's bytes into keys, pastes, mouse events and replies, however they are split between reads.
///
/// Curses is not used for this. Pastes and the terminal's replies arrive in pieces, and must not be mistaken for keys.
package struct InputParser: Sendable {
  package enum Token: Equatable, Sendable {
    case input(Input)
    /// An answer to a probe, without its leading escape and its terminator.
    case reply(String)
    case focus
    /// The answer to `Receipts.request`.
    case receipt
  }

  private static let escape: UInt8 = 0x1B
  private static let pasteEnd = Array("\u{1B}[201~".utf8)
  /// The bits of a mouse report that stand for Shift, Alt and Ctrl.
  private static let mouseModifierBits = 4 | 8 | 16
  private static let longestPaste = 1 << 16

  private var buffer: [UInt8] = []
  private var pasted: [UInt8]?
  private var justTimedOutEscape = false

  package init() {}

  /// Whether the buffered bytes could be either a key or the start of a sequence. If nothing follows soon, call
  /// `flush`.
  package var isUndecided: Bool { pasted == nil && buffer.first == Self.escape && buffer.count <= 2 }

  package mutating func feed(_ bytes: [UInt8]) -> [Token] {
    // Nobody types these in one burst after Esc. They are the rest of a reply that was split after its first byte.
    let tails = ["[?", "[6;", "[0n", "P0", "P1", "P>", "_G"]
    if justTimedOutEscape && tails.contains(where: { bytes.starts(with: $0.utf8) }) { buffer.append(Self.escape) }
    justTimedOutEscape = false
    buffer += bytes
    var tokens: [Token] = []
    var rest = buffer[...]
    while !rest.isEmpty, let (length, token) = pasted == nil ? next(in: rest) : continuePaste(rest) {
      rest = rest.dropFirst(length)
      if let token { tokens.append(token) }
    }
    buffer = Array(rest)
    return tokens
  }

  package mutating func flush() -> [Token] {
    guard isUndecided else { return [] }
    // These two bytes may still become a reply, and no binding needs them as an Alt key.
    if buffer.count == 2 && buffer[1] != UInt8(ascii: "O") { return [] }
    defer { buffer = [] }
    justTimedOutEscape = buffer.count == 1
    return [.input(.key(buffer.count == 1 ? Key(.named(.escape)) : Key(.character("O"), .alt)))]
  }

  /// Parses the first token of `bytes`. Returns its length and its meaning, or nil if it is not complete yet.
  private mutating func next(in bytes: ArraySlice<UInt8>) -> (Int, Token?)? {
    guard bytes.first == Self.escape else { return Self.plainKey(bytes).map { ($0, $1.map { .input(.key($0)) }) } }
    let rest = bytes.dropFirst()
    guard let introducer = rest.first.map(Unicode.Scalar.init) else { return nil }
    switch introducer {
    case "[": return controlSequence(rest.dropFirst()).map { ($0 + 2, $1) }
    case "O": return rest.dropFirst().first.map { (3, Self.key(final: $0, numbers: []).map { .input(.key($0)) }) }
    case "P", "_", "]": return Self.controlString(rest).map { ($0 + 1, $1) }
    case "\u{1B}": return (1, .input(.key(Key(.named(.escape)))))
    default:
      return Self.plainKey(rest).map { ($0 + 1, $1.map { .input(.key(Key($0.code, $0.modifiers.union(.alt)))) }) }
    }
  }

  private static func plainKey(_ bytes: ArraySlice<UInt8>) -> (Int, Key?)? {
    guard let first = bytes.first else { return nil }
    switch first {
    case 0x0D, 0x0A: return (1, Key(.named(.enter)))
    case 0x09: return (1, Key(.named(.tab)))
    case 0x7F, 0x08: return (1, Key(.named(.backspace)))
    case 1...26: return (1, Key(.character(Unicode.Scalar(first + 96)), .control))
    case 0..<0x20, 0x80..<0xC2, 0xF5...: return (1, nil)
    default:
      let length = max(1, (~first).leadingZeroBitCount)
      guard bytes.prefix(length).dropFirst().allSatisfy(UTF8.isContinuation) else { return (1, nil) }
      guard bytes.count >= length else { return nil }
      return (
        length,
        String(validating: bytes.prefix(length), as: UTF8.self)?.unicodeScalars.first.map { Key(.character($0)) }
      )
    }
  }

  /// Parses a DCS, APC or OSC string. Replies start with only a few characters, which tells them apart from Alt with a
  /// key.
  private static func controlString(_ bytes: ArraySlice<UInt8>) -> (Int, Token?)? {
    guard let second = bytes.dropFirst().first else { return nil }
    guard "01>G".utf8.contains(second) else { return (1, nil) }
    guard let end = bytes.firstIndex(where: { $0 < 0x20 }) else { return bytes.count > 1024 ? (bytes.count, nil) : nil }
    let length = end - bytes.startIndex
    let reply = Token.reply(String(decoding: bytes[..<end], as: UTF8.self))
    guard bytes[end] == escape else { return bytes[end] == 0x07 ? (length + 1, reply) : (length, nil) }
    guard end + 1 < bytes.endIndex else { return nil }
    return bytes[end + 1] == UInt8(ascii: "\\") ? (length + 2, reply) : (length, nil)
  }

  private mutating func controlSequence(_ bytes: ArraySlice<UInt8>) -> (Int, Token?)? {
    guard let end = bytes.firstIndex(where: { !(0x20..<0x40).contains($0) }) else { return nil }
    let final = bytes[end]
    let length = end - bytes.startIndex + 1
    guard (0x40..<0x7F).contains(final) else { return (length - 1, nil) }
    let parameters = String(decoding: bytes[..<end], as: UTF8.self)
    let numbers = parameters.drop { $0 == "<" }.split(separator: ";").map { Int(UInt16($0) ?? 0) }
    switch Unicode.Scalar(final) {
    case "[":
      // The Linux console sends its first five function keys in this form.
      return bytes.dropFirst(length).first.map {
        (length + 1, Key.Named(rawValue: "f\(Int($0) - 64)").map { .input(.key(Key(.named($0)))) })
      }
    case "~" where numbers == [200]:
      pasted = []
      return (length, nil)
    case "M" where parameters.isEmpty: return bytes.count >= length + 3 ? (length + 3, nil) : nil
    case "M" where numbers.count == 3:
      let kinds: [Int: Mouse.Kind] = [0: .click, 32: .drag, 64: .wheelUp, 65: .wheelDown]
      return (
        length,
        kinds[numbers[0] & ~Self.mouseModifierBits].map {
          .input(.mouse(Mouse($0, at: Position(x: numbers[1] - 1, y: numbers[2] - 1))))
        }
      )
    case "I": return (length, .focus)
    case "n" where parameters == "0": return (length, .receipt)
    case "c", "t",
      "S" where parameters.hasPrefix("?"):
      return (length, .reply("[" + String(decoding: bytes[...end], as: UTF8.self)))
    default:
      return (
        length, parameters.hasPrefix("?") ? nil : Self.key(final: final, numbers: numbers).map { .input(.key($0)) }
      )
    }
  }

  private static func key(final: UInt8, numbers: [Int]) -> Key? {
    let lettered: [Unicode.Scalar: Key.Named] = [
      "A": .up, "B": .down, "C": .right, "D": .left, "H": .home, "F": .end, "M": .enter, "P": .f1, "Q": .f2, "R": .f3,
      "S": .f4,
    ]
    let numbered: [Int: Key.Named] = [
      1: .home, 2: .insert, 3: .delete, 4: .end, 5: .pageUp, 6: .pageDown, 7: .home, 8: .end, 11: .f1, 12: .f2, 13: .f3,
      14: .f4, 15: .f5, 17: .f6, 18: .f7, 19: .f8, 20: .f9, 21: .f10, 23: .f11, 24: .f12,
    ]
    let letter = Unicode.Scalar(final)
    if letter == "Z" { return Key(.named(.tab), .shift) }
    let modifiers = Key.Modifiers(rawValue: numbers.count > 1 ? max(numbers[1] - 1, 0) & 7 : 0)
    return (letter == "~" ? numbers.first.flatMap { numbered[$0] } : lettered[letter]).map {
      Key(.named($0), modifiers)
    }
  }

  private mutating func continuePaste(_ bytes: ArraySlice<UInt8>) -> (Int, Token?)? {
    if bytes.starts(with: Self.pasteEnd) {
      defer { pasted = nil }
      return (Self.pasteEnd.count, .input(.paste(String(decoding: pasted ?? [], as: UTF8.self))))
    }
    if Self.pasteEnd.starts(with: bytes) { return nil }
    if pasted?.count ?? 0 < Self.longestPaste { pasted?.append(bytes[bytes.startIndex]) }
    return (1, nil)
  }
}
