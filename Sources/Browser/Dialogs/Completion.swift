import Basics
import Model
import Screen

/// Offers the known names that start like what is typed. Tab goes through them.
struct Completion: Sendable {
  /// While the user goes through the offers: what they had typed, and the offer they are on.
  private var cycle: (typed: String, index: Int)?

  /// Whole names that start so come before those with a later word that does.
  private func offers(for typed: String, _ context: Context) -> [String] {
    let start = (cycle?.typed ?? typed).folded.trimmed
    let names = context.names.compactMap(\.name).unique.map { (shown: $0, folded: $0.folded) }
    return (names.filter { $0.folded.hasPrefix(start) } + names.filter { $0.folded.contains(" " + start) }).map(\.shown)
      .unique
  }

  /// Returns the name to put in place of what is typed; nil for input that is not ours.
  mutating func handle(_ input: Input, typed: String, _ context: Context) -> String? {
    let step = ["tab": 1, "down": 1, "shift-tab": -1, "up": -1][input.keyName]
    guard let step, case let offers = offers(for: typed, context), !offers.isEmpty else {
      cycle = nil
      return nil
    }
    let index = ((cycle?.index ?? (step > 0 ? -1 : 0)) + step + offers.count) % offers.count
    cycle = (cycle?.typed ?? typed, index)
    return offers[index]
  }

  func draw(typed: String, after hints: [Hint], on canvas: inout Canvas, _ context: Context) {
    canvas.footer(hints)
    let offers = offers(for: typed, context).enumerated().dropFirst(max(0, (cycle?.index ?? 0) - 1)).prefix(12)
    guard !offers.isEmpty else { return }
    let spans =
      [Span("tab", .key)] + offers.flatMap { [Span(" "), Span(" \($1) ", $0 == cycle?.index ? .currentTab : .text)] }
    canvas.write(spans, in: canvas.footerLine.dropping(left: Hint.width(of: hints) + 3))
  }
}
