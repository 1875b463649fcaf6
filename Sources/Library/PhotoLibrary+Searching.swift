import Analyses
import Basics
import Metadata
import Model
import Platform

extension PhotoLibrary {
  /// Parses a query, and returns nil for blank text. Throws a `QueryError` for a malformed query.
  package func query(_ text: String) async throws -> Query? {
    try await catalog.read { try $0.queries.parse(text) }
  }

  func listing(of query: Query?) async throws -> Listing {
    var listing = Listing(matching: query)
    listing.purpose = .inventory
    if let query { listing.matches = try await matches(of: query) }
    return listing
  }

  /// Returns each file that matches, or only the best match of each stack. Files that tie come oldest first,
  /// and doubtful matches of a description come last in any order.
  package func files(
    matching query: Query?, order: FileOrder = .date, stacked: Bool = false, isForExport: Bool = false
  ) async throws
    -> [FileDetails]
  {
    var listing = try await listing(of: query)
    listing.isForExport = isForExport
    let ranking = order == .best ? try await read(RankingRequest(listing: listing)) : nil
    // A large library takes long to sort, so that is done on the reading thread too, and not on the actor.
    return try await catalog.read { [listing] tables in
      var files = try tables.listing(listing).allFiles()
      if stacked {
        let bests = Set(files.stacks().map { $0[0].item.path })
        files = files.filter { bests.contains($0.item.path) }
      }
      if let ranking { files = files.sorted(by: ranking) }
      guard listing.matches != nil else { return files }
      if order == .match { files = files.sorted(on: { -($0.item.hit?.score ?? -.infinity) }) }
      return files.filter { !$0.item.isDoubtful } + files.filter(\.item.isDoubtful)
    }
  }

  /// Says how a query is understood. With `describing`, unknown words count as a description if that search is on.
  func reading(of given: Query, describing: Bool) async throws -> QueryReading {
    let query = try await catalog.read { try $0.queries.expanded(given) }
    let (people, matches) = try await catalog.read { tables in
      (try tables.people.named(), try query.wordSearches.unique.map { ($0, try tables.matcher.match($0).fields) })
    }
    let vocabulary = matches.contains { $1.isEmpty } ? try await read(VocabularyRequest()) : Vocabulary()
    let described = describing ? try await readingDescriptions(in: query) : query
    return QueryReading(
      described, people: people, vocabulary: vocabulary, matches: Dictionary(uniqueKeysWithValues: matches),
      coverage: try await coverage(of: scenes), textCoverage: try await coverage(of: analysisList.text))
  }

  /// Returns nil while the analysis is off.
  private func coverage(of analysis: any Analysis) async throws -> Coverage? {
    guard try await analysis.isOn() else { return nil }
    return try await catalog.read { tables in
      let total = try analysis.kinds.map(tables.items.count(of:)).reduce(0, +)
      return Coverage(done: total - (try tables.analyses.remaining(for: analysis.id) ?? total), total: total)
    }
  }

  /// Throws if a word after “not” matches nothing. If that word is misspelled, an export would hand over the very photos
  /// that were meant to be left out.
  package func checkExclusions(of given: Query) async throws {
    for term in try await catalog.read({ try $0.queries.expanded(given) }).excludedTerms {
      let isKnown: Bool
      switch term {
      case .words(let search): isKnown = try await catalog.read { try !$0.matcher.match(search).fields.isEmpty }
      case .folder, .scene: isKnown = try await !read(SectionsRequest(listing: listing(of: term))).isEmpty
      default: continue
      }
      guard !isKnown else { continue }
      let reading = try await reading(of: term, describing: false)
      throw Problem(
        "nothing was exported, since a word after “not” matches nothing. \(reading.warnings.first ?? reading.advice)"
      )
    }
  }

  /// Returns the query with each saved search in the place of its name.
  package func expanded(_ query: Query) async throws -> Query {
    try await catalog.read { try $0.queries.expanded(query) }
  }

  /// Runs the query's searches by description, and returns nil if it has none. Throws an `Obstacle` if that search is
  /// off or its model cannot run.
  package func matches(of query: Query) async throws -> SceneMatches? {
    let described = try await readingDescriptions(in: catalog.read { try $0.queries.expanded(query) })
    let searches = described.sceneSearches
    guard !searches.isEmpty else { return nil }
    guard try await areScenesOn() else { throw SceneSearch.off }
    var hits: [SceneSearch: [ItemID: SceneHit]] = [:]
    for search in searches { hits[search] = try await sceneFinder.hits(for: wanted(by: search)) }
    return SceneMatches(query: described, hits: hits)
  }

  private func readingDescriptions(in query: Query) async throws -> Query {
    guard !query.wordSearches.isEmpty, try await areScenesOn() else { return query }
    return try await catalog.read { tables in
      let matcher = tables.matcher
      let reader = DescriptionReader(
        fields: { try matcher.match($0).fields }, isWholeName: matcher.isWholeName)
      return try reader.read(query)
    }
  }

  private func wanted(by search: SceneSearch) async throws -> SceneFinder.Wanted {
    switch search {
    case .about(let text): return .text(text)
    case .likeItem(let id, _):
      let (asset, item) = try await catalog.read { try $0.items.entry(id) }
      return .item(asset.id, at: item.path)
    case .likeFile(let typed):
      // No shell expands a tilde after the colon.
      let path = typed.hasPrefix("~/") ? options.environment.home + String(typed.dropFirst()) : BytePath(typed)
      if let id = try? await item(at: path) { return try await wanted(by: .likeItem(id, name: typed)) }
      return .file(path, version: try await WorkerPool.typedPaths.run { try FileStatus(path).version })
    }
  }
}
