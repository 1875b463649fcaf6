/// Treats the bare words of a query as a description of a picture, if nothing in the library has them.
///
/// Consecutive words form one description. It includes any among them that a caption or a file name happens to have.
package struct DescriptionReader {
  private static let mostWordsInAName = 3

  private let isKnown: (WordSearch) throws -> Bool
  private let isWholeName: (String) throws -> Bool

  /// - Parameter isKnown: Returns whether anything in the library has the word.
  /// - Parameter isWholeName: Returns whether a place, a keyword or a folder has exactly that name. Such words stay a
  ///   term of their own.
  package init(isKnown: @escaping (WordSearch) throws -> Bool, isWholeName: @escaping (String) throws -> Bool) {
    self.isKnown = isKnown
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
    var rest = row[...]
    while let word = rest.first {
      let length = try lengthOfName(startingAt: rest)
      names += rest.prefix(length).map(Query.words)
      if length == 0 { description += (description.isEmpty ? [] : word.fillersBefore ?? []) + [word.typed] }
      rest = rest.dropFirst(max(length, 1))
    }
    let text = description.filter { !$0.isEmpty }.joined(separator: " ")
    return (text.isEmpty ? [] : [.scene(.about(text))]) + names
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
