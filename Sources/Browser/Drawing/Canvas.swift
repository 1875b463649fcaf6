import Basics
import Model
import Screen

/// A piece of text, with the role that gives it its look.
struct Span: Sendable {
  let text: String
  let role: Role

  /// Whether the role's colours change places, so that the text stands on a block.
  let isReversed: Bool

  init(_ text: String, _ role: Role = .text, isReversed: Bool = false) {
    self.text = text
    self.role = role
    self.isReversed = isReversed
  }
}

extension [Span] {
  /// The spans with a space around each, for setting them into a border.
  var spaced: [Span] { isEmpty ? [] : flatMap { [Span(" "), $0] } + [Span(" ")] }
}

/// A key and what it does, in the footer.
struct Hint {
  let key: String
  let label: String
  let action: Action?

  init(_ key: String, _ label: String, action: Action? = nil) {
    self.key = key
    self.label = label
    self.action = action
  }

  static let gap = 2

  var width: Int { key.columns + 1 + label.columns }
  static func width(of hints: [Hint]) -> Int { hints.reduce(-gap) { $0 + $1.width + gap } }
}

/// A frame that is being drawn with a theme, together with the areas that respond to the mouse.
struct Canvas {
  enum Alignment { case left, centre, right }

  enum Target {
    case action(Action)
    case tab(Tab)
    /// A number whose meaning is up to the page.
    case spot(Int)
  }

  var frame: Frame<PictureSource>
  private(set) var targets: [(rect: Rect, target: Target)] = []
  private let theme: Theme

  init(size: Size, theme: Theme) {
    frame = Frame(size: size, style: theme[.text])
    self.theme = theme
  }

  var statusLine: Rect { Rect(frame.size).row(frame.size.height - 2).inset(x: 1) }
  var footerLine: Rect { Rect(frame.size).row(frame.size.height - 1).inset(x: 1) }

  /// Writes one line, with an ellipsis if it is too long. Returns the number of columns used.
  @discardableResult
  mutating func write(_ text: String, _ role: Role, in line: Rect, _ alignment: Alignment = .left) -> Int {
    write([Span(text, role)], in: line, alignment)
  }

  @discardableResult
  mutating func write(_ spans: [Span], in line: Rect, _ alignment: Alignment = .left) -> Int {
    let spare = alignment == .left ? 0 : max(0, line.width - spans.reduce(0) { $0 + $1.text.columns })
    var rest = line.dropping(left: alignment == .centre ? spare / 2 : spare)
    let start = rest.x
    for span in spans {
      var style = theme[span.role]
      if span.isReversed { style.attributes.insert(.reverse) }
      rest = rest.dropping(left: frame.write(span.text.truncated(to: rest.width), in: rest, style: style))
    }
    return rest.x - start
  }

  mutating func clear(_ rect: Rect) {
    frame.clear(rect, style: theme[.text])
    targets.removeAll { !$0.rect.intersection(rect).isEmpty }
  }

  mutating func addTarget(_ rect: Rect, as target: Target) { targets.append((rect, target)) }

  /// Draws a border. Any part of it below `visible` is left out.
  mutating func border(_ rect: Rect, _ role: Role, isHeavy: Bool = false, visible: Rect? = nil) {
    guard rect.width >= 2, rect.height >= 2 else { return }
    let parts = (isHeavy ? "┏┓┗┛━┃" : "╭╮╰╯─│").map(String.init)
    let line = String(repeating: parts[4], count: rect.width - 2)
    for row in 0..<min(rect.height, (visible ?? rect).maxY - rect.y).clamped(to: 0...rect.height) {
      if row == 0 || row == rect.height - 1 {
        frame.write(parts[row == 0 ? 0 : 2] + line + parts[row == 0 ? 1 : 3], in: rect.row(row), style: theme[role])
      } else {
        frame.write(parts[5], in: rect.row(row), style: theme[role])
        frame.write(parts[5], in: rect.row(row).dropping(left: rect.width - 1), style: theme[role])
      }
    }
  }

  mutating func place(_ placement: Placement<PictureSource>) {
    if !placement.rect.isEmpty { frame.placements.append(placement) }
  }

  mutating func footer(_ hints: [Hint]) {
    clear(footerLine.inset(x: -1))
    var rest = footerLine
    for hint in hints {
      let used = write([Span(hint.key, .key), Span(" " + hint.label, .muted)], in: rest)
      if let action = hint.action { addTarget(Rect(x: rest.x, y: rest.y, width: used, height: 1), as: .action(action)) }
      rest = rest.dropping(left: used + Hint.gap)
    }
  }

  /// Draws the footer, with an example of what to type after the hints.
  mutating func footer(_ hints: [Hint], example: String) {
    footer(hints)
    write(example, .muted, in: footerLine(after: hints))
  }

  /// Shows what is wrong with the typed text in the footer, instead of the hints.
  mutating func footer(mistake: String) {
    footer([])
    write(mistake, .error, in: footerLine)
  }

  func footerLine(after hints: [Hint]) -> Rect { footerLine.dropping(left: Hint.width(of: hints) + Hint.gap + 1) }

  /// Draws the message of an empty screen, which has a title and says what to do next.
  mutating func message(_ title: String, _ text: String, in area: Rect) {
    let width = min(area.width - 4, 64)
    let lines = [Span(title, .title), Span("")] + text.wrapped(to: width).map { Span($0, .muted) }
    let block = area.centred(Size(width: width, height: lines.count))
    for (row, line) in lines.enumerated() { write([line], in: block.row(row), .centre) }
  }

  /// Draws a bordered box in the middle of `area`. Returns its inside.
  mutating func panel(_ title: String, size: Size, in area: Rect) -> Rect {
    let rect = area.centred(Size(width: size.width + 6, height: size.height + (size.height + 4 <= area.height ? 4 : 2)))
    panel(title, at: rect)
    return rect.inset(x: 3, y: size.height + 4 <= area.height ? 2 : 1)
  }

  mutating func panel(_ title: String, at rect: Rect) {
    clear(rect)
    border(rect, .cursor)
    write(" \(title) ", .title, in: rect.row(0).inset(x: 2))
  }
}
