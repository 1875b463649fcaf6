/// Reads a file that a person typed, on whatever system and in whatever editor.
package enum TypedText {
  /// UTF-8 or UTF-16, with or without a byte-order mark. Bytes that are neither are taken as Latin-1.
  package static func decode(_ bytes: [UInt8]) -> String {
    let isLittleEndian = bytes.starts(with: [0xFF, 0xFE])
    if isLittleEndian || bytes.starts(with: [0xFE, 0xFF]) {
      let (low, high) = isLittleEndian ? (0, 1) : (1, 0)
      let units = stride(from: 2, to: bytes.count - 1, by: 2).map {
        UInt16(bytes[$0 + high]) << 8 | UInt16(bytes[$0 + low])
      }
      return String(decoding: units, as: UTF16.self)
    }
    let content = bytes.starts(with: [0xEF, 0xBB, 0xBF]) ? bytes.dropFirst(3) : bytes[...]
    return String(validating: content, as: UTF8.self) ?? String(decoding: content.map(UInt16.init), as: UTF16.self)
  }

  /// Trimmed, without blank lines and those that start with `#`. Numbers count from 1.
  package static func lines(_ bytes: [UInt8]) -> [(number: Int, text: String)] {
    zip(1..., decode(bytes).split(omittingEmptySubsequences: false, whereSeparator: \.isNewline))
      .map { ($0, String($1).trimmed) }.filter { !$0.1.isEmpty && !$0.1.hasPrefix("#") }
  }

  /// A `key = value` line under a `[section]`. The key is nil for a line that has no `=`.
  package struct Entry: Sendable {
    package let line: Int
    /// As it was written.
    package let section: String
    /// In lower case.
    package let key: String?
    package let value: String
  }

  package static func entries(_ bytes: [UInt8]) -> [Entry] {
    var section = ""
    return lines(bytes).compactMap { number, text in
      if text.hasPrefix(";") { return nil }
      if text.hasPrefix("[") && text.hasSuffix("]") {
        section = String(text.dropFirst().dropLast()).trimmed
        return nil
      }
      guard let sign = text.firstIndex(of: "=") else {
        return Entry(line: number, section: section, key: nil, value: text)
      }
      return Entry(
        line: number, section: section, key: String(text[..<sign]).trimmed.lowercased(),
        value: String(text[sign...].dropFirst()).trimmed)
    }
  }
}

extension Sequence<String> {
  /// The word that `typed` is probably a slip for.
  package func closest(to typed: String) -> String? {
    let scored = map { (word: $0, distance: editDistance(Array($0), Array(typed.lowercased()))) }
    return scored.filter { $0.distance <= Swift.min(2, $0.word.count / 2) }.min(on: \.distance)?.word
  }
}

private func editDistance(_ one: [Character], _ other: [Character]) -> Int {
  var row = Array(0...other.count)
  for (index, letter) in one.enumerated() {
    var next = [index + 1]
    for (column, otherLetter) in other.enumerated() {
      next.append(min(row[column + 1] + 1, next[column] + 1, row[column] + (letter == otherLetter ? 0 : 1)))
    }
    row = next
  }
  return row[other.count]
}
