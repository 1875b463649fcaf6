import Basics
import Foundation

package enum PersonName {
  package static let maximumLength = 200

  /// The name as it is stored: composed, and with single spaces.
  package static func cleaned(_ text: String) throws -> String {
    let name = text.split(whereSeparator: \.isWhitespace).joined(separator: " ").precomposedStringWithCanonicalMapping
    guard !name.isEmpty else { throw Problem("a name cannot be empty") }
    guard name.unicodeScalars.count <= maximumLength else {
      throw Problem("a name can have at most \(maximumLength) characters")
    }
    guard !name.unicodeScalars.contains(where: \.isControlling) else {
      throw Problem("a name cannot hold control characters")
    }
    return name
  }
}

extension String {
  /// For comparing without regard to letter case and accents.
  package var folded: String {
    if utf8.allSatisfy({ $0 < 0x80 }) { return lowercased() }
    let plain = folding(options: [.caseInsensitive, .diacriticInsensitive, .widthInsensitive], locale: nil)
    // Unicode does not count these strokes and ligatures as accents, but people who type a name do.
    let spelledOut: [Character: String] = ["ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "ß": "ss"]
    return plain.map { spelledOut[$0] ?? String($0) }.joined()
  }
}
