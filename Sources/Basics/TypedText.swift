/// Parses the line-based files that people type, such as the settings, a theme or an ignore file.
package enum TypedText {
  /// Returns the trimmed lines, numbered from 1, without blank lines and those that start with `#`.
  package static func lines(_ text: String) -> [(number: Int, text: String)] {
    zip(1..., text.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline))
      .map { ($0, String($1).trimmed) }.filter { !$0.1.isEmpty && !$0.1.hasPrefix("#") }
  }

  /// A `key = value` line under a `[section]`. The key is nil for a line that has no `=`.
  package struct Entry: Sendable {
    package let line: Int
    /// The section's name, as it was written.
    package let section: String
    /// The key in lower case.
    package let key: String?
    package let value: String
  }

  package static func entries(_ contents: String) -> [Entry] {
    var section = ""
    return lines(contents).compactMap { number, text in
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
  /// Returns the word that `typed` is probably a misspelling of.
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
