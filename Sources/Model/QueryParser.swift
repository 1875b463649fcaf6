import Basics

/// Reads the query language. `or` binds loosest, then standing side by side, then `not`.
struct QueryParser {
  private struct Token {
    let text: String
    let offset: Int
    /// A word that starts with a quotation mark is a name, whatever it spells.
    let isName: Bool

    var keyword: String? {
      !isName && ["or", "and", "not", "only", "(", ")"].contains(text.lowercased()) ? text.lowercased() : nil
    }
  }

  private static let longest = 1000
  private static let deepest = 20

  private var tokens: ArraySlice<Token> = []
  private let end: Int
  private let names: [(id: PersonID, name: String)]
  private let ages: AgeBinding
  private let lastWordIsOpen: Bool

  init(_ text: String, people: [Person], isTyping: Bool) throws(QueryError) {
    end = text.count
    names = people.map { ($0.id, $0.name?.folded ?? "") }
    ages = AgeBinding(people: people)
    lastWordIsOpen = isTyping && text.last?.isWhitespace == false
    guard end <= Self.longest else { throw QueryError(reason: "the query is too long", offset: Self.longest) }
    var word = ""
    var start: Int?
    var openQuote: Int?
    var isName = false
    for (offset, character) in zip(0..., Array(text) + [" "]) {
      if "\"“”".contains(character) {
        isName = isName || start == nil
        start = start ?? offset
        openQuote = openQuote == nil ? offset : nil
      } else if offset < end && (openQuote != nil || !(character.isWhitespace || "()".contains(character))) {
        word += String(character)
        start = start ?? offset
      } else {
        if let start { tokens.append(Token(text: word, offset: start, isName: isName)) }
        if !character.isWhitespace { tokens.append(Token(text: String(character), offset: offset, isName: false)) }
        word = ""
        start = nil
        isName = false
      }
    }
    if let openQuote, !isTyping { throw QueryError(reason: "this quotation mark is never closed", offset: openQuote) }
  }

  mutating func parse() throws(QueryError) -> Query? {
    guard !tokens.isEmpty else { return nil }
    let firstAge = tokens.first { !$0.isName && $0.text.folded.hasPrefix("age:") }
    let query = try alternatives(depth: 0)
    if let stray = tokens.first { throw QueryError(reason: "this bracket was never opened", offset: stray.offset) }
    guard let firstAge else { return query }
    do {
      return try ages.bound(query)
    } catch {
      throw QueryError(reason: error.description, offset: firstAge.offset)
    }
  }

  private mutating func take(_ keyword: String) -> Bool { tokens.first?.keyword == keyword && tokens.popFirst() != nil }

  private mutating func alternatives(depth: Int) throws(QueryError) -> Query {
    var choices: [Query] = []
    repeat {
      var terms = [try term(depth: depth)]
      while let next = tokens.first, next.keyword != "or", next.keyword != ")" {
        _ = take("and")
        terms.append(try term(depth: depth))
      }
      choices.append(terms.count == 1 ? terms[0] : .all(terms))
    } while take("or")
    return choices.count == 1 ? choices[0] : .any(choices)
  }

  private mutating func term(depth: Int) throws(QueryError) -> Query {
    guard let token = tokens.popFirst() else {
      throw QueryError(reason: "a name, a date or a filter must follow", offset: end)
    }
    guard depth < Self.deepest else { throw QueryError(reason: "the query is nested too deeply", offset: token.offset) }
    switch token.keyword {
    case "not": return .not(try term(depth: depth + 1))
    case "(":
      let inner = try alternatives(depth: depth + 1)
      guard take(")") else { throw QueryError(reason: "this bracket is never closed", offset: token.offset) }
      return inner
    case "only":
      var terms: [Query] = []
      var ids: [PersonID] = []
      while let next = tokens.first, next.keyword == nil || next.keyword == "and" {
        if take("and") { continue }
        terms.append(try term(depth: depth + 1))
        if case .person(let found) = terms[terms.count - 1] { ids += found }
      }
      guard !ids.isEmpty else { throw QueryError(reason: "“only” needs a name after it", offset: token.offset) }
      return .all(terms + [.nobodyBut(ids)])
    case let keyword?: throw QueryError(reason: "“\(keyword)” cannot stand here", offset: token.offset)
    case nil: return try word(token)
    }
  }

  private func word(_ token: Token) throws(QueryError) -> Query {
    let text = token.text.folded.trimmed
    if !token.isName {
      if text.hasPrefix("is:") {
        guard let kind = [Item.Kind.photo, .video].first(where: { ["is:\($0)", "is:\($0)s"].contains(text) }) else {
          throw QueryError(reason: "write is:photo or is:video", offset: token.offset + 3)
        }
        return .kind(kind)
      }
      if text.hasPrefix("in:") {
        guard text.count > 3 else {
          throw QueryError(reason: "“in:” needs part of a folder's name", offset: token.offset + 3)
        }
        return .folder(String(text.dropFirst(3)))
      }
      if text.hasPrefix("age:") { return try age(text.dropFirst(4), at: token.offset + 4) }
      if text.allSatisfy({ "0123456789-./".contains($0) }) { return try dates(token) }
    }
    let isOpen = lastWordIsOpen && tokens.isEmpty
    let tests: [((id: PersonID, name: String)) -> Bool] = [
      { $0.id.rawValue == text || (!text.isEmpty && $0.name == text) },
      { $0.name.split(separator: " ").contains(text[...]) },
      { isOpen && (" " + $0.name).contains(" " + text) },
    ]
    guard let found = tests.map({ test in names.filter { test($0) } }).first(where: { !$0.isEmpty }) else {
      let hint = names.map(\.name).closest(to: text).map { "; did you mean “\($0)”?" } ?? ""
      throw QueryError(reason: "nobody is called “\(token.text)”\(hint)", offset: token.offset)
    }
    return .person(found.map(\.id))
  }

  /// A number of years; or two with `..` between, of which one may be left out.
  private func age(_ text: Substring, at offset: Int) throws(QueryError) -> Query {
    guard let match = text.wholeMatch(of: /([0-9]{0,3})(?:\.\.([0-9]{0,3}))?/), text.contains(where: \.isNumber) else {
      throw QueryError(reason: "write an age in years, such as age:3, age:..2 or age:6..10", offset: offset)
    }
    let from = Int(match.1) ?? 0
    let to = Int(match.2 ?? match.1) ?? 999
    guard from <= to else { throw QueryError(reason: "this range ends before it starts", offset: offset) }
    return .age(from...to, of: [])
  }

  /// A year, a month or a day; or two with `..` between, of which one may be left out.
  private func dates(_ token: Token) throws(QueryError) -> Query {
    func period(_ text: Substring, at offset: Int) throws(QueryError) -> ClosedRange<Int> {
      if text.isEmpty { return 1...Int.max }
      let numbers = text.split(omittingEmptySubsequences: false) { "-/".contains($0) }.map { Int($0) ?? -1 }
      guard let date = LocalTime(parts: numbers)
      else {
        throw QueryError(
          reason: "“\(text)” is not a date such as 2019, 2019-06 or 2019-06-21", offset: token.offset + offset)
      }
      return date.period
    }
    let sides = token.text.split(separator: "..", maxSplits: 1, omittingEmptySubsequences: false)
    let from = try period(sides[0], at: 0)
    let to = try period(sides[sides.count - 1], at: sides.count > 1 ? sides[0].count + 2 : 0)
    guard from.lowerBound <= to.upperBound else {
      throw QueryError(reason: "this range ends before it starts", offset: token.offset)
    }
    return .taken(from.lowerBound...to.upperBound)
  }
}
