import Basics
import Screen

/// One line of text, with the editing keys of a shell. It moves by whole characters, accents and emoji included.
struct TextField: Equatable, Sendable {
  private static let longest = 1000
  private var before: String
  private var after = ""

  init(_ text: String = "") { before = text }

  var text: String { before + after }
  var isAtEnd: Bool { after.isEmpty }

  mutating func handle(_ input: Input) {
    switch input {
    case .paste(let pasted): insert(pasted.split(whereSeparator: \.isNewline).joined(separator: " "))
    case .key(let key): if let scalar = key.typed { insert(String(scalar)) } else { edit(key.name) }
    case .mouse: break
    }
  }

  private mutating func insert(_ text: String) {
    let scalars = text.unicodeScalars.map { $0 == "\t" ? " " : $0 }.filter { !$0.isControlling }
    before.unicodeScalars.append(contentsOf: scalars.prefix(max(0, Self.longest - self.text.unicodeScalars.count)))
  }

  private mutating func edit(_ key: String) {
    switch key {
    case "left", "ctrl-b": move(by: -1)
    case "right", "ctrl-f": move(by: 1)
    case "home", "ctrl-a": move(by: -before.count)
    case "end", "ctrl-e": move(by: after.count)
    case "ctrl-left", "alt-left", "alt-b": move(by: -Self.wordLength(before.reversed()))
    case "ctrl-right", "alt-right", "alt-f": move(by: Self.wordLength(Array(after)))
    case "backspace": before = String(before.dropLast())
    case "delete", "ctrl-d": after = String(after.dropFirst())
    case "ctrl-w", "alt-backspace": before.removeLast(Self.wordLength(before.reversed()))
    case "alt-d": after.removeFirst(Self.wordLength(Array(after)))
    case "ctrl-u": before = ""
    case "ctrl-k": after = ""
    default: break
    }
  }

  private mutating func move(by count: Int) {
    let whole = text
    let position = max(0, before.count + count)
    before = String(whole.prefix(position))
    after = String(whole.dropFirst(position))
  }

  private static func wordLength(_ characters: [Character]) -> Int {
    characters.count - characters.drop(while: \.isWhitespace).drop { !$0.isWhitespace }.count
  }

  /// Draws the field on the status line, scrolled to keep the cursor in view. Returns the room left after the text.
  @discardableResult
  func draw(prompt: String, on canvas: inout Canvas) -> Rect {
    canvas.clear(canvas.statusLine)
    let line = canvas.statusLine
    return draw(
      in: line.dropping(left: canvas.write(prompt.truncated(to: line.width / 2) + " ", .key, in: line)), on: &canvas)
  }

  @discardableResult
  func draw(in room: Rect, on canvas: inout Canvas) -> Rect {
    let line = room.dropping(
      left: canvas.write(before.truncated(to: room.width - 2, keepingEnd: true), .title, in: room))
    canvas.frame.cursor = Position(x: line.x, y: line.y)
    return line.dropping(left: canvas.write(after, .title, in: line))
  }
}
