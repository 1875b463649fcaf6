import Basics
import Screen

/// The scroll position of lines that may not fit.
struct TextScroller: Sendable {
  private var offset = 0

  /// Scrolls, and returns whether the action is one that scrolls.
  @discardableResult
  mutating func scroll(_ action: Action?, lines: Int, height: Int) -> Bool {
    let steps: [Action: Int] = [.up: -1, .down: 1, .pageUp: -height, .pageDown: height, .first: -lines, .last: lines]
    guard let step = action.flatMap({ steps[$0] }) else { return false }
    offset = (offset + step).clamped(to: 0...max(0, lines - height))
    return true
  }

  mutating func scroll(_ input: Input, lines: Int, height: Int, _ context: Context) -> Bool {
    switch input {
    case .key(let key): scroll(context.keymap.action(for: key, in: .everywhere), lines: lines, height: height)
    case .mouse(let mouse): scroll([.wheelUp: .up, .wheelDown: .down][mouse.kind], lines: lines, height: height)
    case .paste: false
    }
  }

  func draw(_ lines: [[Span]], in area: Rect, on canvas: inout Canvas) {
    let start = min(offset, max(0, lines.count - area.height))
    for (row, line) in lines.dropFirst(start).prefix(area.height).enumerated() { canvas.write(line, in: area.row(row)) }
    if start + area.height < lines.count {
      canvas.write("↓", .key, in: Rect(x: area.maxX, y: area.maxY - 1, width: 1, height: 1))
    }
  }
}

/// Wraps a paragraph, and puts its title in the left margin.
func hangingLines(_ title: Span, _ text: String, role: Role = .text, indent: Int, width: Int) -> [[Span]] {
  text.wrapped(to: max(1, width - indent)).enumerated().map { row, line in
    [Span((row == 0 ? title.text : "").padded(to: indent), title.role), Span(line, role)]
  }
}
