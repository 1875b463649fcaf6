import Basics

/// A word, a phrase or a bracket in the text of a query.
struct QueryToken {
  let text: String
  let offset: Int
  /// Whether the token starts with a quotation mark. It is then a name or a phrase, even if it spells a keyword.
  let isQuoted: Bool

  var keyword: String? {
    !isQuoted && ["or", "and", "not", "only", "(", ")"].contains(text.lowercased()) ? text.lowercased() : nil
  }

  /// The text without trailing commas.
  var bare: String { String(text.reversed().drop { $0 == "," }.reversed()).trimmed }
}

/// Works out what a single term of a query means.
struct QueryTerms {
  private static let fillers: Set<String> = [
    "", "in", "at", "on", "of", "with", "from", "during", "&", "the", "photos", "pictures",
  ]
  private static let fields: [String: WordSearch.Field] = [
    "place": .place, "tag": .keyword, "keyword": .keyword, "caption": .caption, "title": .caption, "camera": .camera,
    "file": .fileName, "album": .album, "trip": .trip, "text": .text,
  ]
  private static let states: [(word: String, query: Query)] = [
    ("photo", .kind(.photo)), ("video", .kind(.video)), ("undated", .undated), ("favourite", .pick(.favourite)),
    ("discarded", .pick(.discarded)), ("blurred", .blurred), ("screenshot", .screenshot), ("duplicate", .duplicate),
    ("new", .new(since: nil)), ("unnamed", .unnamed), ("archived", .visibility(.archived)),
    ("hidden", .visibility(.hidden)),
  ]

  private let names: [(id: PersonID, name: String)]
  private let vocabulary: Vocabulary

  init(people: [Person], vocabulary: Vocabulary) {
    names = people.map { ($0.id, $0.name?.folded ?? "") }
    self.vocabulary = vocabulary
  }

  func isName(_ token: QueryToken) -> Bool { !people(calledBy: token).isEmpty }

  func isFiller(_ token: QueryToken) -> Bool {
    !token.isQuoted && Self.fillers.contains(token.bare.lowercased()) && !isName(token)
  }

  func isArticle(_ token: QueryToken) -> Bool {
    !token.isQuoted && ["a", "an"].contains(token.text.lowercased()) && !isName(token)
  }

  func query(for token: QueryToken, isOpen: Bool) throws(QueryError) -> Query {
    if !token.isQuoted, let filter = try filter(token) { return filter }
    if case let ids = people(calledBy: token), !ids.isEmpty { return .person(ids) }
    if !token.isQuoted, let field = try field(token, isOpen: isOpen) { return field }
    let start = " " + token.text.folded.trimmed
    let begun = isOpen && !vocabulary.has(token.text) ? names.filter { (" " + $0.name).contains(start) } : []
    return begun.isEmpty ? .words(WordSearch(typed: token.bare, field: nil, isOpen: isOpen)) : .person(begun.map(\.id))
  }

  /// Splits a token such as “Rome,2015” into two terms, unless it is a name or part of a filter.
  func splitAtCommas(_ token: QueryToken) -> [QueryToken] {
    guard !token.isQuoted, token.bare.contains(","), !token.text.contains(":"), !isName(token) else { return [token] }
    return token.text.split(separator: ",").map { part in
      let skipped = token.text.distance(from: token.text.startIndex, to: part.startIndex)
      return QueryToken(text: String(part), offset: token.offset + skipped, isQuoted: false)
    }
  }

  /// Returns the people whom a token names. A match with a whole name or an ID wins over a match with part of a name.
  private func people(calledBy token: QueryToken) -> [PersonID] {
    for text in [token.text.folded.trimmed, token.bare.folded].unique where !text.isEmpty {
      let whole = names.filter { $0.id.rawValue == text || $0.name == text }
      let words = names.filter { $0.name.split { " ・·".contains($0) }.contains(text[...]) }
      let unspaced = names.filter { text.isPart(ofUnspacedName: $0.name.replacing(" ", with: "")) }
      let found = whole.isEmpty ? (words + unspaced) : whole
      if !found.isEmpty { return found.map(\.id).unique }
    }
    return []
  }

  /// Parses the filters that take precedence over people's names: `is:`, `in:`, `age:` and dates.
  private func filter(_ token: QueryToken) throws(QueryError) -> Query? {
    let text = token.bare.folded
    if text.hasPrefix("is:") {
      let word = String(text.dropFirst(3)).replacing("favorite", with: "favourite")
      guard let state = Self.states.first(where: { [$0.word, $0.word + "s"].contains(word) }) else {
        throw QueryError(
          reason: "is: takes \(Self.states.map(\.word).joined(separator: " "))", offset: token.offset + 3)
      }
      return state.query
    }
    if text.hasPrefix("in:") {
      guard case let part = token.text.folded.trimmed.dropFirst(3), !part.isEmpty else {
        throw QueryError(reason: "“in:” needs part of a folder's name", offset: token.offset + 3)
      }
      return .folder(String(part))
    }
    if text.hasPrefix("age:") {
      let advice = "write an age in years, such as age:3, age:..2 or age:6..10"
      return .age(try range(text.dropFirst(4), upTo: 999, advice: advice, at: token.offset + 4), of: [])
    }
    // A number that is not a year is a word, which may be part of a file name.
    let isDate = text.allSatisfy(\.isNumber) ? Self.year(text) != nil : text.allSatisfy { "0123456789-./".contains($0) }
    let isBrokenRange = text.contains("..") && Self.year(String(text.prefix(4))) != nil
    return isDate || isBrokenRange ? .taken(try dates(token)) : nil
  }

  private func field(_ token: QueryToken, isOpen: Bool) throws(QueryError) -> Query? {
    let parts = token.bare.split(separator: ":", maxSplits: 1, omittingEmptySubsequences: false)
    guard parts.count == 2 else { return nil }
    let name = parts[0].lowercased()
    let offset = token.offset + name.count + 1
    if name == "rating" {
      let advice = "write stars from 0 to 5, such as rating:5, rating:4.. or rating:1..2"
      return .rating(try range(parts[1], upTo: 5, advice: advice, at: offset))
    }
    if name == "added" { return try added(QueryToken(text: String(parts[1]), offset: offset, isQuoted: false)) }
    if name == "size" {
      guard let bytes = TypedSize.range(parts[1]) else {
        throw QueryError(reason: "write a size such as size:100MB.., size:..500kB or size:1..2.5GB", offset: offset)
      }
      return .size(bytes)
    }
    if name == "about" || name == "like" {
      guard case let value = String(parts[1]).trimmed, !value.isEmpty else {
        let wanted = name == "about" ? "a description" : "the path of a photo"
        throw QueryError(reason: "“\(name):” needs \(wanted) after it", offset: offset)
      }
      return .scene(name == "about" ? .about(value) : .likeFile(value))
    }
    guard let field = Self.fields[name] else {
      // A time of day or a caption's “Note:” is an ordinary word. Letters, a colon and a value are a misspelled filter.
      guard !name.isEmpty, name.allSatisfy(\.isLetter), !parts[1].isEmpty else { return nil }
      throw QueryError(
        reason:
          "the filters are about: like: text: album: trip: place: tag: caption: camera: file: rating: size: "
          + "in: is: age: added:",
        offset: token.offset)
    }
    guard !parts[1].isEmpty else { throw QueryError(reason: "“\(name):” needs a word after it", offset: offset) }
    return .words(WordSearch(typed: String(parts[1]), field: field, isOpen: isOpen))
  }

  /// Parses a number, or a range of two numbers with `..` between them. Either end of a range may be left out.
  private func range(_ text: Substring, upTo most: Int, advice: String, at offset: Int) throws(QueryError)
    -> ClosedRange<Int>
  {
    guard let match = text.wholeMatch(of: /([0-9]{0,3})(?:\.\.([0-9]{0,3}))?/), text.contains(where: \.isNumber) else {
      throw QueryError(reason: advice, offset: offset)
    }
    let from = Int(match.1) ?? 0
    let to = Int(match.2 ?? match.1) ?? most
    guard max(from, to) <= most else { throw QueryError(reason: advice, offset: offset) }
    guard from <= to else { throw QueryError(reason: "this range ends before it starts", offset: offset) }
    return from...to
  }

}
