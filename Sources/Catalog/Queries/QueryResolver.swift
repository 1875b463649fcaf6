import Basics
import Database
import Decisions
import Model

/// Parses a query using the catalog's people, and expands saved searches, trips and relative dates.
package struct QueryResolver {
  /// The most saved searches that one query may expand. They can refer to each other, so their number could multiply.
  private static let mostSavedSearches = 20

  let connection: Connection
  let today: CalendarDay

  /// Parses a query, or returns nil if the text is empty. Any person may be given by ID.
  package func parse(_ text: String, isTyping: Bool = false) throws -> Query? {
    let index = PeopleIndex(connection)
    var people = try index.named()
    for id in SavedSearch.possibleIDs(in: text) where !people.contains(where: { $0.id == id }) {
      guard var person = try index.person(id) ?? faceless(id) else { continue }
      person.name = id.rawValue
      people.append(person)
    }
    return try Query.parse(text, people: people, isTyping: isTyping)
  }

  /// Returns a person who has decisions but no faces at present, so that their ID is not searched for as a word.
  private func faceless(_ id: PersonID) throws -> Person? {
    try connection.rows("SELECT born FROM decided WHERE id = \(id)") { row in
      var person = Person(id: id, name: nil, faces: 0, photos: 0, cover: FaceID(""))
      person.born = try row.birthDate()
      return person
    }.first
  }

  package func expanded(_ query: Query) throws -> Query {
    var budget = Self.mostSavedSearches
    return try expanded(query, within: [], budget: &budget)
  }

  /// - Parameter outer: The saved searches that this query is part of.
  private func expanded(_ query: Query, within outer: [AlbumID], budget: inout Int) throws -> Query {
    switch query {
    case .all(let parts): return .all(try parts.map { try expanded($0, within: outer, budget: &budget) })
    case .any(let parts): return .any(try parts.map { try expanded($0, within: outer, budget: &budget) })
    case .not(let inner): return .not(try expanded(inner, within: outer, budget: &budget))
    case .relative(let date, let isOfAddition):
      let meaning = date.query(on: today, isInSouth: try TravelIndex(connection).isHomeInSouth())
      return if isOfAddition, case .taken(let period) = meaning { .added(period) } else { meaning }
    case .words(let search) where search.field == .trip:
      let trips = try TripIndex(connection).matching(search.typed, isBegun: search.isOpen).map(\.query)
      return trips.count > 1 ? .any(trips) : trips.first ?? query
    default:
      let albums = try albums(meantBy: query, isInSavedSearch: !outer.isEmpty).filter { !outer.contains($0.id) }
      guard !albums.isEmpty else { return query }
      var choices = try albums.map { try contents(of: $0, within: outer, budget: &budget) }
      if case .words(let search) = query, search.field == nil,
        try !WordMatcher(connection: connection).match(search).fields.isEmpty
      {
        choices.append(query)
      }
      return choices.count == 1 ? choices[0] : .any(choices)
    }
  }

  /// Returns the albums that a term refers to. A bare word refers to a saved search only by its whole name. It never
  /// does so inside a saved search, because those are often named after their own words.
  private func albums(meantBy term: Query, isInSavedSearch: Bool) throws -> [AlbumRecord] {
    let index = AlbumIndex(connection)
    switch term {
    case .album(let id, _): return try index.albums(where: "id = \(id)")
    case .words(let search) where search.field == .album:
      return try index.matching(search.typed, isBegun: search.isOpen)
    case .words(let search) where search.field == nil && !isInSavedSearch:
      return try index.all().filter { $0.search != nil && $0.name.folded == search.typed.folded }
    default: return []
    }
  }

  private func contents(of album: AlbumRecord, within outer: [AlbumID], budget: inout Int) throws -> Query {
    guard let search = album.search else { return .album(album.id, name: album.name) }
    budget -= 1
    guard budget >= 0 else { throw Problem("a query can draw on at most \(Self.mostSavedSearches) saved searches") }
    do {
      // The search is parsed as the browser parsed it when it was typed.
      guard let query = try parse(search, isTyping: true) else { return .album(album.id, name: album.name) }
      return try expanded(query, within: outer + [album.id], budget: &budget)
    } catch let error as QueryError {
      throw Problem("the search of the album “\(album.name)” cannot run: \(error.reason)")
    }
  }
}
