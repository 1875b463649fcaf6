import Basics

/// A search, with its names resolved.
package indirect enum Query: Hashable, Sendable {
  case all([Query])
  case any([Query])
  case not(Query)
  /// Shows any of these people. A first name may stand for several.
  case person([PersonID])
  /// Shows nobody except these people.
  case nobodyBut([PersonID])
  /// Was taken within this range of `LocalTime.digits`.
  case taken(ClosedRange<Int>)
  /// Shows one of these people at this age, in years. An empty list means anyone who has a birth date.
  case age(ClosedRange<Int>, of: [PersonID])
  case kind(Item.Kind)
  /// Has this text, which is folded, in the name of a folder.
  case folder(String)
  case words(WordSearch)
  /// Has this many stars, where 0 means none.
  case rating(ClosedRange<Int>)
  case pick(Pick)
  case visibility(Visibility)
  /// Has a file size in this range of bytes.
  case size(ClosedRange<Int>)
  /// Has another copy in the library, either an identical one or a look-alike.
  case duplicate
  /// Has a prominent face that has no name.
  case unnamed
  case blurred
  case screenshot
  /// Has no date except its time on disk.
  case undated
  case season(Season, year: Int)
  /// Was taken in this month, or on this day of it, in any year.
  case everyYear(month: Int, day: Int?)
  /// Was taken or added at this date. The catalog replaces this by what it means today.
  case relative(RelativeDate, isOfAddition: Bool)
  /// Came with this intake or a later one. With nil, it came with the last scan that brought anything.
  case new(since: Int?)
  /// Came into the library within this range of `LocalTime.digits`.
  case added(ClosedRange<Int>)
  case area(Area)
  /// Has its position in one of these cells. The title says where they are.
  case cells(MapCells, title: String)
  case scene(SceneSearch)
  case album(AlbumID, name: String)
  case trip(TripID, title: String)
  /// Is one of these items, which Likeness has picked. The title says what they are.
  case items([ItemID], title: String)
  /// Shows a named person who is hidden, other than these.
  case hiddenPerson(besides: [PersonID])

  /// What Likeness may show when it picks pictures by itself.
  package static let fitToShow = Query.all([
    .not(.pick(.discarded)), .not(.screenshot), .not(.hiddenPerson(besides: [])),
  ])

  /// Parses a query, and returns nil if the text is blank. While the user `isTyping`, the last word may be incomplete.
  package static func parse(
    _ text: String, people: [Person], vocabulary: Vocabulary = Vocabulary(), isTyping: Bool = false
  ) throws(QueryError) -> Query? {
    var parser = try QueryParser(text, people: people, vocabulary: vocabulary, isTyping: isTyping)
    return try parser.parse()
  }

  /// Quotes a name or a phrase if that is needed to make it one term.
  package static func written(_ text: String) -> String {
    let isPlain = text.allSatisfy(\.isLetter) && !["or", "and", "not", "only"].contains(text.lowercased())
    return isPlain ? text : "\"\(text.filter { !"\"“”".contains($0) })\""
  }

  /// All the terms of the query, without the operators `all`, `any` and `not`.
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

  /// The people whose faces the query asks for.
  package var people: [PersonID] {
    wantedTerms.flatMap { term -> [PersonID] in
      switch term {
      case .person(let ids), .age(_, let ids): ids
      default: []
      }
    }.unique
  }

  /// Whether the query asks for picks, an album or the archive. The user chose those items one by one, so no stack
  /// may hide any.
  package var asksForChoices: Bool {
    wantedTerms.contains { term in
      switch term {
      case .pick, .visibility, .album: true
      default: false
      }
    }
  }

  package var asksForDiscarded: Bool { wantedTerms.contains(.pick(.discarded)) }

  package var wordSearches: [WordSearch] { terms.compactMap(\.wordSearch) }
  /// The wanted words that may be found in the print of a picture.
  package var printSearches: [WordSearch] {
    wantedTerms.compactMap(\.wordSearch).filter { [nil, .text].contains($0.field) }
  }
  package var sceneSearches: [SceneSearch] { terms.compactMap(\.sceneSearch).unique }
  package var wantedSceneSearches: [SceneSearch] { wantedTerms.compactMap(\.sceneSearch).unique }

  private var wordSearch: WordSearch? { if case .words(let search) = self { search } else { nil } }
  private var sceneSearch: SceneSearch? { if case .scene(let search) = self { search } else { nil } }
}

/// A word or a phrase that is nobody's name.
package struct WordSearch: Hashable, Sendable {
  package enum Field: String, Sendable {
    case place, album, trip, keyword, caption, folder, camera, text
    case fileName = "file name"

    package static let ofBareWords: [Field] = [.place, .album, .keyword, .caption, .folder, .fileName]
  }

  package let typed: String
  /// The field to search, or nil for a bare word.
  package let field: Field?
  /// Whether the user is still typing the last word.
  package let isOpen: Bool
  /// The filler words between this bare word and the one before it, as in “dog on the beach”. It is nil if no bare word
  /// comes before.
  var fillersBefore: [String]?

  /// Whether too little has been typed to be worth a search. Three digits are too few, since they may become a year.
  package var isFragment: Bool {
    isOpen && typed.allSatisfy(\.isASCII) && typed.count < (typed.allSatisfy(\.isNumber) ? 4 : 3)
  }
}

package enum Season: String, CaseIterable, Sendable {
  case spring, summer, autumn, winter

  init?(typed word: String) { self.init(rawValue: word == "fall" ? "autumn" : word) }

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

/// A mistake in a query, with its position.
package struct QueryError: Error, Equatable, CustomStringConvertible {
  package let reason: String
  /// The position of the mistake, in characters from the start of the text.
  package let offset: Int

  package var description: String { "\(reason) (at character \(offset + 1))" }
}
