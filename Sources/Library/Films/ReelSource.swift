import Basics
import Catalog
import Media
import Model
import Platform

/// Goes through the videos of a reel, and finds the parts to join.
struct ReelSource {
  private struct Offer {
    var videos: [(path: BytePath, candidates: [Highlight])] = []
    var unreachableCount = 0
    var unanalyzedCount = 0
    var discardedCount = 0

    /// A clause to append to a sentence, saying what was left out. It is empty if nothing was.
    var omission: String {
      let counts = [
        (unreachableCount, "offline or gone"), (unanalyzedCount, "not analyzed yet"), (discardedCount, "discarded"),
      ]
      return counts.filter { $0.0 > 0 }.map { "; \($0.counted("video is", "videos are")) \($1), and left out" }.joined()
    }
  }

  let catalog: Catalog
  let results: VideoResults

  /// Returns the parts of a reel, and throws if there are none.
  func parts(of reel: Reel, usingFaces: Bool, report: @escaping ProgressReport) async throws -> (
    parts: [FilmPart], omission: String
  ) {
    let offer =
      reel.videos.isEmpty
      ? try await libraryOffer(for: reel) : try await namedOffer(for: reel, usingFaces: usingFaces, report: report)
    let chosen = ReelPlan.pick(from: offer.videos.map(\.candidates), length: reel.length)
    guard !chosen.isEmpty else { throw Problem(Self.whyEmpty(reel) + offer.omission) }
    return (chosen.map { .init(path: offer.videos[$0.video].path, span: $0.span) }, offer.omission)
  }

  private func namedOffer(for reel: Reel, usingFaces: Bool, report: @escaping ProgressReport) async throws -> Offer {
    var offer = Offer()
    let named = reel.videos.unique
    let discarded = try await catalog.read { tables in
      try named.filter { path in
        let copies = try tables.files.shownFile(for: path).map { try tables.tidying.copies(of: [$0.item]) } ?? []
        return copies.contains { $0.discard == .discardedAsPicture || ($0.discard == .discarded && $0.path == path) }
      }
    }
    offer.discardedCount = discarded.count
    let paths = named.filter { !discarded.contains($0) }
    for (index, path) in paths.enumerated() {
      // What the user kept is known without an analysis.
      let details = try await results.details(at: path, usingFaces: usingFaces, mayAnalyze: !reel.isKeptOnly) {
        let fraction = (Double(index) + $0) / Double(paths.count)
        report(ScanProgress(.watchingVideos, done: index, total: paths.count, fraction: fraction))
      }
      offer.videos.append((path, ReelPlan.candidates(in: details, for: reel)))
    }
    return offer
  }

  private func libraryOffer(for reel: Reel) async throws -> Offer {
    let items = try await catalog.read { try $0.listing(Listing(kind: .video)).allItems() }
    guard !items.isEmpty else { throw Problem("the library has no videos; scan a folder, or name the videos") }
    var offer = Offer()
    offer.discardedCount = items.count { $0.pick == .discarded }
    for item in items.oldestFirst where item.pick != .discarded {
      try Task.checkCancellation()
      let details = try await results.details(of: item.id)
      if details.levels.isEmpty && !reel.isKeptOnly { offer.unanalyzedCount += 1 }
      let candidates = ReelPlan.candidates(in: details, for: reel)
      guard !candidates.isEmpty else { continue }
      guard !item.isOffline, try await WorkerPool.files.run({ FileSystem.exists(item.path) }) else {
        offer.unreachableCount += 1
        continue
      }
      offer.videos.append((item.path, candidates))
    }
    return offer
  }

  private static func whyEmpty(_ reel: Reel) -> String {
    let scope = reel.videos.isEmpty ? "the library's videos" : "these videos"
    return switch (reel.isKeptOnly, reel.person) {
    case (true, nil): "nothing is kept in \(scope); highlights are kept in the browser"
    case (true, _): "nothing that is kept in \(scope) shows that person"
    case (false, nil): "\(scope) have no highlights"
    case (false, _): "that person is not seen in \(scope); only scanned videos have people"
    }
  }
}
