import Model
import Platform

/// Keeps the names of forgotten people out of the titles, captions and keywords that are stored.
struct ForgottenNames: Sendable {
  /// Only hashes of the names are left, so every run of words up to this length is tried.
  private static let mostWords = 6

  let salt: String
  let digests: Set<String>
  /// Folded. A name that the user has since given to someone is in use again.
  let inUse: Set<String>

  static func digest(of name: String, salt: String) -> String { sha256(Array((salt + name.folded).utf8)) }

  func removed(from words: FileWords) -> FileWords {
    guard !digests.isEmpty else { return words }
    return FileWords(
      title: words.title.map(removed), caption: words.caption.map(removed),
      keywords: words.keywords.filter { $0.allSatisfy { !contains($0) && removed(from: $0) == $0 } })
  }

  func areNamed(inSearch search: String, withIDs ids: [PersonID]) -> Bool {
    removed(from: search) != search || SavedSearch.possibleIDs(in: search).contains(where: ids.contains)
  }

  private func contains(_ name: String) -> Bool {
    digests.contains(Self.digest(of: name, salt: salt)) && !inUse.contains(name.folded)
  }

  func removed(from text: String) -> String {
    let words = text.split { !$0.isLetter && !$0.isNumber }
    var result = ""
    var copied = text.startIndex
    for (index, first) in words.enumerated() where first.startIndex >= copied {
      let run = words[index...].prefix(Self.mostWords)
      guard let last = run.last(where: { contains(String(text[first.startIndex..<$0.endIndex])) }) else { continue }
      result += text[copied..<first.startIndex] + "…"
      copied = last.endIndex
    }
    return result + text[copied...]
  }
}
