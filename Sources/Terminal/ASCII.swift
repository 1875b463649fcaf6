import Foundation

/// Stand-ins for a terminal that is not set to UTF-8.
enum ASCII {
  private static let standIns: [Character: String] = Dictionary(
    uniqueKeysWithValues: [
      "─╌–—": "-", "━╸▬": "=", "│": "|", "┃█▇▆┏┓┗┛": "#", "╭╮╰╯┌┐└┘": "+", "…·▁": ".", "▂▃": ":", "▄▅●": "o",
      "“”": "\"",
      "’": "'", "★": "*", "♥": "F", "✗": "X", "✓×": "x", "←‹": "<", "→›▶": ">", "↑▲": "^", "↓": "v", "◆": "K",
    ].flatMap { characters, standIn in characters.map { ($0, standIn) } })

  /// One character for one cell.
  static func standIn(for text: String) -> String {
    if text.utf8.count == 1 { return text }
    if let known = text.first.flatMap({ standIns[$0] }) { return known }
    return text.decomposedStringWithCanonicalMapping.unicodeScalars.first.flatMap { $0.isASCII ? String($0) : nil }
      ?? "?"
  }
}
