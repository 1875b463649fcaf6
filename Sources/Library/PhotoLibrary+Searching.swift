import Basics
import Model
import Platform

extension PhotoLibrary {
  private static let mostKeywordsOffered = 5000

  /// Nil for no text. Throws a `QueryError` for a malformed query.
  package func query(_ text: String) async throws -> Query? {
    var people = try await namedPeople()
    for word in text.split(whereSeparator: { !$0.isLetter && !$0.isNumber }) {
      guard var person = try await person(PersonID(String(word))), person.name == nil else { continue }
      person.name = String(word)
      people.append(person)
    }
    return try Query.parse(text, people: people)
  }

  /// Each copy that matches, the oldest first.
  package func files(matching query: Query?) async throws -> [FileDetails] {
    var listing = Listing()
    listing.query = query
    return try await catalog.read { [listing] in try $0.listing(listing).allFiles() }
  }

  package func reading(of query: Query) async throws -> QueryReading {
    let (people, matches) = try await catalog.read { tables in
      (try tables.people.named(), try query.wordSearches.unique.map { ($0, try tables.matcher.match($0).fields) })
    }
    let vocabulary = matches.contains { $1.isEmpty } ? try await vocabulary() : Vocabulary()
    return QueryReading(
      query, people: people, vocabulary: vocabulary, matches: Dictionary(uniqueKeysWithValues: matches))
  }

  package func vocabulary() async throws -> Vocabulary {
    try await catalog.read {
      Vocabulary(places: try $0.places.names(), keywords: try $0.words.keywords(limit: Self.mostKeywordsOffered))
    }
  }

  package func areas(in area: Area) async throws -> AreaList {
    let files = GeoNamesFiles(environment: options.environment)
    let obstacle = try await WorkerPool.files.run { files.obstacle }
    return AreaList(areas: try await catalog.read { try $0.places.areas(in: area) }, obstacle: obstacle)
  }
}
