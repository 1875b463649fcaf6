import Catalog
import Decisions
import Model

/// Asks what scans have brought, and what happened on this day.
package struct NewsRequest: Request {
  /// The first intake that counts as new. With nil, it is the first that the browser had not told of before its last
  /// news.
  package let since: Int?

  package var pace: Pace { .slow }

  package init(since: Int?) { self.since = since }

  package func reply(from library: PhotoLibrary) async throws -> News {
    var (news, videos) = try await library.catalog.read {
      try $0.intakes.news(since: since ?? $0.intakes.startOfNews())
    }
    videos = try await library.decisions.read { [videos] records in
      try videos.filter { try records.marks(in: $0.content).isEmpty }
    }
    news.unwatchedVideos = videos.map(\.id)
    news.highlights = videos.reduce(0) { $0 + $1.highlights }
    return news
  }
}

extension PhotoLibrary {
  /// Returns the number of the intake that the next scan with anything new will complete.
  package func nextIntake() async throws -> Int { try await catalog.read { try $0.intakes.next() } }

  /// Returns the news that the browser has yet to tell, or nil if there is none. It then counts as told.
  package func takeNews() async throws -> News? {
    let (untold, next) = try await catalog.read { (try $0.intakes.untold(), try $0.intakes.next()) }
    guard untold.hasItems || untold.hasMemories else { return nil }
    let news = try await read(NewsRequest(since: untold.hasItems ? nil : next))
    try await catalog.write { try $0.intakes.noteTold() }
    return news.lines.isEmpty ? nil : news
  }
}
