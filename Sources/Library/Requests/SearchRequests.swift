import Basics
import Catalog
import Metadata
import Model
import Platform

/// Asks how the words of a query were understood.
package struct ReadingRequest: Request {
  package let query: Query

  package init(query: Query) { self.query = query }

  package func reply(from library: PhotoLibrary) async throws -> QueryReading {
    try await library.reading(of: query, describing: true)
  }
}

/// Runs the searches by description in a query. A failure is a reply, so that a page can show it in the place of results.
package struct MatchesRequest: Request {
  package let query: Query
  package var pace: Pace { .model }

  package init(query: Query) { self.query = query }

  package func reply(from library: PhotoLibrary) async -> Result<SceneMatches?, Problem> {
    await outcome { try await library.matches(of: query) }
  }
}

/// Asks where one video shows what a description says. A failure is a reply here too.
package struct MomentsRequest: Request {
  package let item: ItemID
  package let description: String
  package var pace: Pace { .model }

  package init(item: ItemID, description: String) {
    self.item = item
    self.description = description
  }

  package func reply(from library: PhotoLibrary) async -> Result<[FoundMoment], Problem> {
    await outcome {
      guard try await library.areScenesOn() else { throw SceneSearch.off }
      return try await library.sceneFinder.moments(in: item, showing: description)
    }
  }
}

/// Asks for the albums, places and keywords that a search field can complete.
package struct VocabularyRequest: Request {
  private static let mostKeywords = 5000

  package var pace: Pace { .slow }

  package init() {}

  package func reply(from library: PhotoLibrary) async throws -> Vocabulary {
    try await library.catalog.read {
      Vocabulary(
        albums: try $0.albums.all().map(\.name), places: try $0.places.names(),
        keywords: try $0.words.keywords(limit: Self.mostKeywords))
    }
  }
}

/// Asks for the countries, a country's regions, or a region's towns.
package struct AreasRequest: Request {
  package let area: Area
  /// The positions in the list of the areas that need a cover.
  package let covered: Range<Int>

  package init(area: Area, covered: Range<Int>) {
    self.area = area
    self.covered = covered
  }

  package func reply(from library: PhotoLibrary) async throws -> [AreaSummary] {
    try await library.catalog.read { try $0.places.areas(in: area, covering: covered) }
  }
}

private func outcome<Value>(of body: () async throws -> Value) async -> Result<Value, Problem> {
  do {
    return .success(try await body())
  } catch {
    return .failure(Problem("\(error)"))
  }
}
