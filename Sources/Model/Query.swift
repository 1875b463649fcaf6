import Basics

/// A search, with its names resolved.
package indirect enum Query: Hashable, Sendable {
  case all([Query])
  case any([Query])
  case not(Query)
  /// Any of these people. A first name may stand for several.
  case person([PersonID])
  /// Nobody but these is in it.
  case nobodyBut([PersonID])
  /// In `LocalTime`'s digits.
  case taken(ClosedRange<Int>)
  /// One of these people is in it at this age, in years. With no people, anyone who has a birth date.
  case age(ClosedRange<Int>, of: [PersonID])
  case kind(Item.Kind)
  /// Part of a folder's name, folded.
  case folder(String)
  case words(WordSearch)
  /// In stars, with 0 for none.
  case rating(ClosedRange<Int>)
  case pick(Pick)
  /// In bytes.
  case size(ClosedRange<Int>)
  /// The library holds another copy of it, an identical one or a look-alike.
  case duplicate
  case blurred
  case screenshot
  /// Nothing but the disk gives it a date.
  case undated
  case season(Season, year: Int)
  case area(Area)
  case scene(SceneSearch)
  case album(AlbumID, name: String)

  /// Nil for no text. While the user `isTyping`, the last word may be the start of one.
  package static func parse(
    _ text: String, people: [Person], vocabulary: Vocabulary = Vocabulary(), isTyping: Bool = false
  ) throws(QueryError) -> Query? {
    var parser = try QueryParser(text, people: people, vocabulary: vocabulary, isTyping: isTyping)
    return try parser.parse()
  }

  /// A name or a phrase as one term.
  package static func written(_ text: String) -> String {
    let isPlain = text.allSatisfy(\.isLetter) && !["or", "and", "not", "only"].contains(text.lowercased())
    return isPlain ? text : "\"\(text.filter { !"\"“”".contains($0) })\""
  }

  /// Everything that it is made of, without `all`, `any` and `not`.
  private var terms: [Query] {
    switch self {
    case .all(let parts), .any(let parts): parts.flatMap(\.terms)
    case .not(let inner): inner.terms
    default: [self]
    }
  }

  /// The terms that are not under a `not`.
  package var wantedTerms: [Query] {
    switch self {
    case .all(let parts), .any(let parts): parts.flatMap(\.wantedTerms)
    case .not: []
    default: [self]
    }
  }

  /// The terms that are under a `not`.
  package var excludedTerms: [Query] {
    switch self {
    case .all(let parts), .any(let parts): parts.flatMap(\.excludedTerms)
    case .not(let inner): inner.terms
    default: []
    }
  }

  /// Those whose faces it asks for.
  package var people: [PersonID] {
    wantedTerms.flatMap { term -> [PersonID] in
      switch term {
      case .person(let ids), .age(_, let ids): ids
      default: []
      }
    }.unique
  }

  /// Whether it asks for what the user chose one by one, of which no stack may hide any.
  package var asksForChoices: Bool {
    wantedTerms.contains { term in
      switch term {
      case .pick, .album: true
      default: false
      }
    }
  }

  package var asksForDiscarded: Bool { wantedTerms.contains(.pick(.discarded)) }

  package var wordSearches: [WordSearch] { terms.compactMap(\.wordSearch) }
  package var sceneSearches: [SceneSearch] { terms.compactMap(\.sceneSearch).unique }
  package var wantedSceneSearches: [SceneSearch] { wantedTerms.compactMap(\.sceneSearch).unique }

  private var wordSearch: WordSearch? { if case .words(let search) = self { search } else { nil } }
  private var sceneSearch: SceneSearch? { if case .scene(let search) = self { search } else { nil } }
}

/// A word or a phrase that is nobody's name.
package struct WordSearch: Hashable, Sendable {
  package enum Field: String, Sendable {
    case place, album, keyword, caption, folder, camera
    case fileName = "file name"

    package static let ofBareWords: [Field] = [.place, .album, .keyword, .caption, .folder, .fileName]
  }

  package let typed: String
  /// Nil for a bare word.
  package let field: Field?
  /// Whether the user is still typing its last word.
  package let isOpen: Bool
  /// For a bare word that follows another: the filler words between the two, as in “dog on the beach”.
  var fillersBefore: [String]?

  /// Whether too little of it is there yet to be worth a search. Three digits may become a year.
  package var isFragment: Bool {
    isOpen && typed.allSatisfy(\.isASCII) && typed.count < (typed.allSatisfy(\.isNumber) ? 4 : 3)
  }
}

package enum Season: String, CaseIterable, Sendable {
  case spring, summer, autumn, winter

  package func months(inSouth: Bool) -> [Int] {
    let northern =
      switch self {
      case .spring: [3, 4, 5]
      case .summer: [6, 7, 8]
      case .autumn: [9, 10, 11]
      case .winter: [12, 1, 2]
      }
    return inSouth ? northern.map { ($0 + 5) % 12 + 1 } : northern
  }
}

package struct QueryError: Error, Equatable, CustomStringConvertible {
  package let reason: String
  /// In characters from the start of the text.
  package let offset: Int

  package var description: String { "\(reason) (at character \(offset + 1))" }
}
