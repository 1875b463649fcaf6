/// Treats the bare words of a query as a description of a picture, if nothing in the library has them.
///
/// Consecutive words form one description. It includes any among them that a caption or a file name happens to have.
/// Words that only the print in pictures has are looked for both there and as a description.
package struct DescriptionReader {
  private static let mostWordsInAName = 3

  private let fields: (WordSearch) throws -> [WordSearch.Field]
  private let isWholeName: (String) throws -> Bool

  /// - Parameter fields: Returns the fields that have the word anywhere in the library.
  /// - Parameter isWholeName: Returns whether a place, a keyword or a folder has exactly that name. Such words stay a
  ///   term of their own.
  package init(
    fields: @escaping (WordSearch) throws -> [WordSearch.Field], isWholeName: @escaping (String) throws -> Bool
  ) {
    self.fields = fields
    self.isWholeName = isWholeName
  }

  package func read(_ query: Query) throws -> Query {
    switch query {
    case .all(let parts): return Self.joined(try readSideBySide(parts))
    case .any(let parts): return .any(try parts.map(read))
    case .not(let inner): return .not(try read(inner))
    case .words(let search) where search.field == nil: return Self.joined(try read(row: [search]))
    default: return query
    }
  }

  private func isKnown(_ word: WordSearch) throws -> Bool { try fields(word).contains { $0 != .text } }

  private static func joined(_ parts: [Query]) -> Query { parts.count == 1 ? parts[0] : .all(parts) }

  private func readSideBySide(_ parts: [Query]) throws -> [Query] {
    var result: [Query] = []
    var rest = parts[...]
    while let part = rest.popFirst() {
      guard case .words(let first) = part, first.field == nil else {
        result.append(try read(part))
        continue
      }
      var row = [first]
      while case .words(let next) = rest.first, next.fillersBefore != nil {
        row.append(next)
        rest.removeFirst()
      }
      result += try read(row: row)
    }
    return result
  }

  private func read(row: [WordSearch]) throws -> [Query] {
    guard try !row.allSatisfy(isKnown) else { return row.map(Query.words) }
    var names: [Query] = []
    var description: [String] = []
    var described: [WordSearch] = []
    var rest = row[...]
    while let word = rest.first {
      let length = try lengthOfName(startingAt: rest)
      names += rest.prefix(length).map(Query.words)
      if length == 0 {
        description += (description.isEmpty ? [] : word.fillersBefore ?? []) + [word.typed]
        described.append(word)
      }
      rest = rest.dropFirst(max(length, 1))
    }
    let text = description.filter { !$0.isEmpty }.joined(separator: " ")
    guard !text.isEmpty else { return names }
    guard try described.allSatisfy({ try !fields($0).isEmpty }) else { return [.scene(.about(text))] + names }
    return [.any([Self.joined(described.map(Query.words)), .scene(.about(text))])] + names
  }

  /// Returns how many of the first words form a name, or 0. A known word with digits, such as IMG_1077, counts as a
  /// name too.
  private func lengthOfName(startingAt words: ArraySlice<WordSearch>) throws -> Int {
    for length in (1...min(words.count, Self.mostWordsInAName)).reversed() {
      let name = words.prefix(length)
      if try name.allSatisfy(isKnown) && isWholeName(name.map(\.typed).joined(separator: " ")) { return length }
    }
    guard let first = words.first, first.typed.count > 2, first.typed.contains(where: \.isNumber) else { return 0 }
    return try isKnown(first) ? 1 : 0
  }
}
