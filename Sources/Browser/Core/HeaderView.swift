import Basics
import Model
import Screen

/// Draws the tabs, and what Likeness is doing in the background.
struct HeaderView {
  /// The columns that a progress bar needs, with its words.
  private static let narrowestActivity = 36

  let current: Tab
  let context: Context

  /// Returns whether there was also room for the activity.
  func draw(on canvas: inout Canvas, in line: Rect) -> Bool {
    // In a narrow window, the other tabs keep only their keys.
    let fits = entries(namingAll: true).reduce(0) { $0 + $1.text.columns } <= line.width
    var rest = line
    for (tab, text) in entries(namingAll: fits) {
      let used = canvas.write(
        text, tab == current ? .currentTab : current.family.contains(tab) ? .text : .tab, in: rest)
      canvas.addTarget(Rect(x: rest.x, y: rest.y, width: used, height: 1), as: .tab(tab))
      rest = rest.dropping(left: used)
    }
    guard rest.width > Self.narrowestActivity else { return false }
    canvas.write(activity(width: rest.width - 1), in: rest, .right)
    return true
  }

  /// Draws the activity at the right end of another line. Returns the columns used.
  func drawActivity(on canvas: inout Canvas, in line: Rect) -> Int {
    canvas.write(activity(width: min(line.width, Self.narrowestActivity + 8)), in: line, .right)
  }

  /// Only the current family lists its further screens.
  private func entries(namingAll: Bool) -> [(tab: Tab, text: String)] {
    Tab.families.flatMap { family in
      let isCurrent = family.contains(current)
      let key = context.keymap.keyName(for: family[0].action, in: .everywhere)
      let words = [key, isCurrent || namingAll ? family[0].title : nil].compactMap { $0 }
      let further = isCurrent ? family.dropFirst().map { ($0, " \($0.title) ") } : []
      return [(family[0], " \(words.joined(separator: " ")) ")] + further
    }
  }

  private func activity(width: Int) -> [Span] {
    if let progress = context.exportProgress ?? context.progress { return Self.spans(for: progress, width: width) }
    return switch context.analysis {
    case .paused: [Span("Paused", .muted)]
    case .blocked: [Span("Analysis cannot run", .error)]
    default: []
    }
  }

  /// Returns as much of the progress as fits. The bar shrinks first, and then the words are dropped.
  private static func spans(for progress: ScanProgress, width: Int) -> [Span] {
    let time = progress.timeLeft.map { " " + $0 } ?? ""
    let counts = progress.total > 0 ? "\(progress.done.grouped)/\(progress.total.grouped)" : progress.label
    let label = progress.label.columns + time.columns + 7 <= width ? progress.label : counts
    let length = min(16, width - label.columns - time.columns - 1)
    guard let fraction = progress.fraction, length >= 4 else { return [Span(label + time, .muted)] }
    let filled = Int(fraction.clamped(to: 0...1) * Double(length))
    return [
      Span(label + " ", .muted), Span(String(repeating: "━", count: filled), .progress),
      Span(String(repeating: "─", count: length - filled), .border), Span(time, .muted),
    ]
  }
}
