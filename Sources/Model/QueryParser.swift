import Basics

/// Parses the query language. `not` binds most tightly, then terms side by side, and `or` most loosely.
struct QueryParser {
  private static let longest = 1000
  private static let deepest = 20

  private var tokens: ArraySlice<QueryToken> = []
  private let end: Int
  private let terms: QueryTerms
  /// The unquoted filler words that have been parsed.
  private var fillers: Set<WordSearch> = []
  /// The unquoted bare words that have been parsed. Several in a row may be one description.
  private var plainWords: Set<WordSearch> = []
  private let ages: AgeBinding
  private let lastWordIsOpen: Bool

  init(_ text: String, people: [Person], vocabulary: Vocabulary, isTyping: Bool) throws(QueryError) {
    end = text.count
    terms = QueryTerms(people: people, vocabulary: vocabulary)
    ages = AgeBinding(people: people)
    lastWordIsOpen = isTyping && text.last?.isWhitespace == false
    guard end <= Self.longest else { throw QueryError(reason: "the query is too long", offset: Self.longest) }
    var word = ""
    var start: Int?
    var openQuote: Int?
    var isQuoted = false
    for (offset, character) in zip(0..., Array(text) + [" "]) {
      if "\"“”".contains(character) {
        isQuoted = isQuoted || start == nil
        start = start ?? offset
        openQuote = openQuote == nil ? offset : nil
      } else if offset < end && (openQuote != nil || !(character.isWhitespace || "()".contains(character))) {
        word += String(character)
        start = start ?? offset
      } else {
        if let start { tokens += terms.splitAtCommas(QueryToken(text: word, offset: start, isQuoted: isQuoted)) }
        if !character.isWhitespace {
          tokens.append(QueryToken(text: String(character), offset: offset, isQuoted: false))
        }
        word = ""
        start = nil
        isQuoted = false
      }
    }
    if let openQuote, !isTyping { throw QueryError(reason: "this quotation mark is never closed", offset: openQuote) }
  }

  mutating func parse() throws(QueryError) -> Query? {
    guard !tokens.isEmpty else { return nil }
    let firstAge = tokens.first { !$0.isQuoted && $0.text.folded.hasPrefix("age:") }
    let query = try alternatives(depth: 0)
    if let stray = tokens.first { throw QueryError(reason: "this bracket was never opened", offset: stray.offset) }
    guard let firstAge else { return query }
    do {
      return try ages.bound(query)
    } catch {
      throw QueryError(reason: error.description, offset: firstAge.offset)
    }
  }

  private mutating func take(_ keyword: String) -> Bool {
    guard tokens.first?.keyword == keyword else { return false }
    tokens.removeFirst()
    return true
  }

  private mutating func alternatives(depth: Int) throws(QueryError) -> Query {
    var choices: [Query] = []
    repeat {
      var parts = [try term(depth: depth)]
      while let next = tokens.first, next.keyword != "or", next.keyword != ")" {
        if take("and") { parts.append(filler("and")) }
        parts.append(try term(depth: depth))
      }
      parts = withoutFillers(parts)
      choices.append(parts.count == 1 ? parts[0] : .all(parts))
    } while take("or")
    return choices.count == 1 ? choices[0] : .any(choices)
  }

  private mutating func term(depth: Int) throws(QueryError) -> Query {
    if let period = takePeriod() { return period }
    guard let token = tokens.popFirst() else {
      throw QueryError(reason: "a word, a date or a filter must follow", offset: end)
    }
    guard depth < Self.deepest else { throw QueryError(reason: "the query is nested too deeply", offset: token.offset) }
    let isWithout = !token.isQuoted && token.text.lowercased() == "without" && !tokens.isEmpty && !terms.isName(token)
    switch isWithout ? "not" : token.keyword {
    case "not":
      // Skip fillers and articles, so that “not in Rome” excludes Rome, and “without a dog” excludes the dog.
      while tokens.count > 1, let next = tokens.first, terms.isFiller(next) || terms.isArticle(next) {
        tokens.removeFirst()
      }
      return .not(try term(depth: depth + 1))
    case "(":
      let inner = try alternatives(depth: depth + 1)
      guard take(")") else { throw QueryError(reason: "this bracket is never closed", offset: token.offset) }
      return inner
    case "only":
      var parts: [Query] = []
      var ids: [PersonID] = []
      while let next = tokens.first, next.keyword == nil || next.keyword == "and" {
        if take("and") { continue }
        parts.append(try term(depth: depth + 1))
        if case .person(let found) = parts[parts.count - 1] { ids += found }
      }
      guard !ids.isEmpty else { throw QueryError(reason: "“only” needs a name after it", offset: token.offset) }
      return .all(withoutFillers(parts) + [.nobodyBut(ids)])
    case let keyword?: throw QueryError(reason: "“\(keyword)” cannot stand here", offset: token.offset)
    case nil:
      let query = try terms.query(for: token, isOpen: lastWordIsOpen && tokens.isEmpty)
      if case .words(let search) = query, terms.isFiller(token) { fillers.insert(search) }
      if case .words(let search) = query, search.field == nil, !token.isQuoted { plainWords.insert(search) }
      return query
    }
  }

  private mutating func filler(_ word: String) -> Query {
    let search = WordSearch(typed: word, field: nil, isOpen: false)
    fillers.insert(search)
    return .words(search)
  }

  /// Parses a date in words, which takes up to three tokens. A person's name is never read as a month, so someone
  /// called June can still be found in 2015.
  private mutating func takePeriod() -> Query? {
    for count in [3, 2, 1] where tokens.count >= count {
      let words = tokens.prefix(count)
      guard words.allSatisfy({ !$0.isQuoted && !terms.isName($0) }),
        let period = terms.period(words.map(\.bare)) ?? terms.span(words.map(\.bare))
      else { continue }
      tokens.removeFirst(count)
      return period
    }
    return nil
  }

  /// Drops filler words, so that “Anna in Rome” means Anna and Rome. If there are only filler words, they are searched
  /// for.
  private func withoutFillers(_ parts: [Query]) -> [Query] {
    var meant: [Query] = []
    var sinceLastWord: [String]?
    for part in parts {
      switch part {
      case .words(let search) where fillers.contains(search): sinceLastWord?.append(search.typed)
      case .words(var search) where plainWords.contains(search):
        search.fillersBefore = sinceLastWord
        sinceLastWord = []
        meant.append(.words(search))
      default:
        sinceLastWord = nil
        meant.append(part)
      }
    }
    return meant.isEmpty ? parts : meant
  }
}
