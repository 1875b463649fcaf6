/// The library's albums, places and keywords, for completing a search.
package struct Vocabulary: Sendable {
  package struct Entry: Sendable {
    package let text: String
    package let field: WordSearch.Field
    /// The entry's search text with a space before it. Comparing bytes is fast enough to go through thousands of
    /// entries for each key.
    fileprivate let key: [UInt8]
  }

  package private(set) var entries: [Entry] = []
  private var known: Set<String> = []

  package init(albums: [String] = [], places: [String] = [], keywords: [String] = []) {
    for (texts, field) in [(albums, WordSearch.Field.album), (places, .place), (keywords, .keyword)] {
      for text in texts {
        let words = text.searchText
        entries.append(Entry(text: text, field: field, key: Array((" " + words).utf8)))
        known.insert(words)
      }
    }
  }

  func has(_ text: String) -> Bool { known.contains(text.searchText) }

  /// Returns the entries that match what was typed. Those that start with it come before those in which a later word
  /// does.
  package func completions(of typed: String, in field: WordSearch.Field?, limit: Int) -> [Entry] {
    let start = Array((" " + typed.searchText).utf8)
    var whole: [Entry] = []
    var later: [Entry] = []
    for entry in entries where field == nil || entry.field == field {
      if entry.key.starts(with: start) {
        whole.append(entry)
      } else if entry.key.indices.contains(where: { entry.key[$0] == start[0] && entry.key[$0...].starts(with: start) })
      {
        later.append(entry)
      }
      if whole.count == limit { break }
    }
    return Array((whole + later).prefix(limit))
  }
}
