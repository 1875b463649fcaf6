import Foundation

extension String {
  /// The text in a form for comparing that ignores letter case and accents.
  package var folded: String {
    if utf8.allSatisfy({ $0 < 0x80 }) { return lowercased() }
    let plain = folding(options: [.caseInsensitive, .diacriticInsensitive, .widthInsensitive], locale: nil)
    // Unicode does not count these strokes and ligatures as accents, but people who type a name do.
    let spelledOut: [Character: String] = ["ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "ß": "ss"]
    return plain.map { spelledOut[$0] ?? String($0) }.joined()
  }
}
