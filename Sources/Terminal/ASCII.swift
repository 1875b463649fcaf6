import Foundation

/// Replaces characters for a terminal that is not set to UTF-8.
enum ASCII {
  private static let standIns: [Character: String] = Dictionary(
    uniqueKeysWithValues: [
      "─╌–—": "-", "━╸▬": "=", "│": "|", "┃█▇▆┏┓┗┛": "#", "╭╮╰╯┌┐└┘": "+", "…·▁": ".", "▂▃": ":", "▄▅●•": "o",
      "“”": "\"",
      "’": "'", "★": "*", "♥": "F", "✗": "X", "✓×": "x", "←‹": "<", "→›▶": ">", "↑▲": "^", "↓": "v", "◆": "K",
    ].flatMap { characters, standIn in characters.map { ($0, standIn) } })

  /// Returns the one ASCII character to show for a cell's text.
  static func standIn(for text: String) -> String {
    if text.utf8.count == 1 { return text }
    if let known = text.first.flatMap({ standIns[$0] }) { return known }
    return text.decomposedStringWithCanonicalMapping.unicodeScalars.first.flatMap { $0.isASCII ? String($0) : nil }
      ?? "?"
  }
}
