import Basics
import Library
import Model
import Screen

/// Shows the words that were read in a photo, with those that the search found marked.
struct TextPage: Page {
  let scope = KeyScope.text
  private let text: PrintedText
  private let found: Set<PrintedText.Word>
  private let item: Item
  private var scroller = TextScroller()

  /// Opens at the first word that was found.
  init(_ text: PrintedText, found: Set<PrintedText.Word>, of item: Item, _ context: Context) {
    self.text = text
    self.found = found
    self.item = item
    let (lines, area) = content(context)
    let first = lines.firstIndex { $0.contains { $0.role == .selected } } ?? 0
    for _ in 0..<max(0, first - area.height / 2) { scroller.scroll(.down, lines: lines.count, height: area.height) }
  }

  func requests(_ context: Context) -> [any Request] { [] }
  mutating func receive(_ answer: Answer, _ context: Context) -> [Intent] { [] }

  private func content(_ context: Context) -> (lines: [[Span]], area: Rect) {
    let area = CaptionedLayout(context).text
    var lines: [[Span]] = []
    for line in text.lines {
      lines.append([])
      var used = 0
      for word in line {
        if used > 0 && used + word.text.columns > area.width {
          lines.append([])
          used = 0
        }
        lines[lines.count - 1] += word.spans(among: found)
        used += word.text.columns + 1
      }
    }
    return (lines, area)
  }

  mutating func perform(_ action: Action, _ context: Context) -> [Intent]? {
    let (lines, area) = content(context)
    if scroller.scroll(action, lines: lines.count, height: area.height) { return [] }
    switch action {
    case .text: return [.pop]
    case .copyText:
      return [.effect(.copyToClipboard(Array(text.plain.utf8))), .note("Sent the text to the terminal's clipboard")]
    default: return nil
    }
  }

  func hints(_ context: Context) -> [Action] { [.copyText, .text] }

  func status(_ context: Context) -> String {
    "\(text.words.count.counted("word")) read in \(item.path.name); some may be wrong or missing"
  }

  func draw(on canvas: inout Canvas, _ context: Context) {
    let (lines, area) = content(context)
    scroller.draw(lines, in: area, on: &canvas)
    CaptionedLayout(context).drawPhoto(of: item, on: &canvas, context)
  }
}

extension PrintedText.Word {
  /// Returns the word with a space after it. It is marked if the search found it.
  func spans(among found: Set<Self>) -> [Span] { [Span(text, found.contains(self) ? .selected : .text), Span(" ")] }
}
