import Basics
import Metadata
import Model
import Platform

/// Keeps the names of forgotten people out of the titles, captions, keywords, albums and print that are stored.
///
/// A name of one word may also be a month or a flower. It is taken for the person only in the words of a picture that
/// shows them, as a possessive, or under a keyword for people.
package struct ForgottenNames: Sendable {
  /// What stands in the place of a forgotten name.
  package static let gap = "…"
  /// The most words that a name can have. Only hashes of the names are kept, so every run of up to this many is tried.
  private static let mostWords = 6
  /// The folded names that other programs give to the branch of their keywords that holds people.
  private static let peopleBranches: Set<String> = [
    "people", "persons", "person", "personen", "personnes", "personas", "persone", "family",
  ]

  let salt: String
  package let digests: Set<String>
  /// The folded names that people have now. A forgotten name is allowed again once the user gives it to someone.
  let inUse: Set<String>
  /// The contents in which a face was forgotten.
  let pictures: Set<ContentID>

  static func digest(of name: String, salt: String) -> String { sha256(Array((salt + name.folded).utf8)) }

  /// Returns the digest that records a picture in which a forgotten person was present without a face. It is stored
  /// among the digests of the names.
  static func digest(ofPresenceIn content: ContentID, salt: String) -> String { digest(of: "/\(content)", salt: salt) }

  package func show(in content: ContentID) -> Bool {
    !digests.isEmpty && (pictures.contains(content) || digests.contains(Self.digest(ofPresenceIn: content, salt: salt)))
  }

  package func contains(_ name: String) -> Bool {
    !digests.isEmpty && digests.contains(Self.digest(of: name, salt: salt)) && !inUse.contains(name.folded)
  }

  /// Returns the words without any forgotten name.
  /// - Parameter isAboutThem: Whether the words belong to a picture of a forgotten person.
  package func removed(from words: FileWords, isAboutThem: Bool) -> FileWords {
    guard !digests.isEmpty else { return words }
    return FileWords(
      title: words.title.map { removed(from: $0, isAboutThem: isAboutThem) },
      caption: words.caption.map { removed(from: $0, isAboutThem: isAboutThem) },
      keywords: words.keywords.filter { !areNamed(inKeyword: $0, isAboutThem: isAboutThem) })
  }

  package func areNamed(inKeyword levels: [String], isAboutThem: Bool) -> Bool {
    let isOfPerson = isAboutThem || levels.dropLast().contains { Self.peopleBranches.contains($0.folded) }
    return levels.contains { (isOfPerson && contains($0)) || removed(from: $0, isAboutThem: isOfPerson) != $0 }
  }

  package func areNamed(inSearch search: String, withIDs ids: [PersonID]) -> Bool {
    removed(from: search, isAboutThem: false) != search
      || SavedSearch.possibleIDs(in: search).contains(where: ids.contains)
  }

  package func removed(from text: String, isAboutThem: Bool) -> String {
    var result = ""
    var copied = text.startIndex
    for name in ranges(in: text, isAboutThem: isAboutThem) {
      result += text[copied..<name.lowerBound] + Self.gap
      copied = name.upperBound
    }
    return result + text[copied...]
  }

  /// Returns the print of a picture with a gap for each word of a forgotten name, which may run over two lines.
  package func removed(from print: PrintedText, in content: ContentID) -> PrintedText {
    let text = print.words.map(\.text).joined(separator: " ")
    let names = ranges(in: text, isAboutThem: show(in: content))
    var result = print
    var start = text.startIndex
    for line in print.lines.indices {
      for (index, word) in print.lines[line].enumerated() {
        let end = text.utf8.index(start, offsetBy: word.text.utf8.count)
        if names.contains(where: (start..<end).overlaps) { result.lines[line][index].text = Self.gap }
        start = end < text.endIndex ? text.utf8.index(after: end) : end
      }
    }
    return result
  }

  /// Returns where a text names a forgotten person.
  private func ranges(in text: String, isAboutThem: Bool) -> [Range<String.Index>] {
    guard !digests.isEmpty else { return [] }
    let words = text.split { !$0.isLetter && !$0.isNumber }
    var found: [Range<String.Index>] = []
    var passed = text.startIndex
    for (index, first) in words.enumerated() where first.startIndex >= passed {
      func name(upTo last: Substring) -> String { String(text[first.startIndex..<last.endIndex]) }
      let run = words[index...].prefix(Self.mostWords)
      guard let last = run.last(where: { contains(name(upTo: $0)) || inUse.contains(name(upTo: $0).folded) }) else {
        continue
      }
      let isOneWord = last.startIndex == first.startIndex
      let isPossessive = ["'s", "’s"].contains { text[last.endIndex...].prefix(2).lowercased() == $0 }
      let isDate =
        TypedDate.monthNames.contains(first.lowercased())
        && [index - 1, index + 1].contains { words[safe: $0]?.first?.isNumber == true }
      let isThem = contains(name(upTo: last)) && (!isOneWord || isPossessive || (isAboutThem && !isDate))
      if isThem { found.append(first.startIndex..<last.endIndex) }
      passed = last.endIndex
    }
    return found
  }
}
