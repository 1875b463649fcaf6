import Analyses
import Basics
import Catalog
import MediaAnalysis
import Metadata
import Model
import Platform
import Synchronization

/// Finds the items that match a description or an example.
final class SceneFinder: Sendable {
  /// What the pictures are compared with, once paths and items are looked up.
  enum Wanted: Hashable, Sendable {
    case text(String)
    case item(AssetID, at: BytePath)
    /// A file outside the library, as it is now.
    case file(BytePath, version: Int)
  }

  /// A recent search. The browser repeats its search whenever the library changes, and then only the new vectors are
  /// compared.
  private struct Search {
    let wanted: Wanted
    let probe: SceneProbe
    var candidates: [SceneStore.Candidate] = []
    var position: SceneStore.Position?
  }

  private static let searchesKept = 4
  private static let assetsPerRead = 32768

  private let store: SceneStore
  private let reader: SceneReader
  private let catalog: Catalog
  private let recent = Mutex<[Search]>([])

  init(store: SceneStore, reader: SceneReader, catalog: Catalog) {
    self.store = store
    self.reader = reader
    self.catalog = catalog
  }

  func hits(for wanted: Wanted) async throws -> [ItemID: SceneHit] {
    guard var search = try await search(for: wanted) else { return [:] }
    let (found, position) = try await store.candidates(for: search.probe, after: search.position)
    search.candidates += found
    search.position = position
    remember(search)
    var present: [(item: ItemID, hit: SceneHit)] = []
    try await forEachConcurrently(
      search.candidates.chunks(of: Self.assetsPerRead), width: 2, transform: hits(among:), receive: { present += $0 })
    // The vectors of a file that has vanished are kept for a while, and must not lower the cut-off.
    let cutOff = search.probe.cutOff(best: Float(present.map(\.hit.score).max() ?? 0))
    return Dictionary(present.filter { $0.hit.score >= Double(cutOff) }, uniquingKeysWith: Self.better)
  }

  /// Returns the hits for the candidates that are in the library.
  private func hits(among candidates: [SceneStore.Candidate]) async throws -> [(item: ItemID, hit: SceneHit)] {
    let sorted = candidates.sorted(on: \.asset)
    let items = try await catalog.read { try $0.items.ids(of: sorted.map(\.asset)) }
    return zip(items, sorted).compactMap { item, candidate in
      item.map { ($0, SceneHit(score: Double(candidate.score), time: candidate.time.map(Self.rounded))) }
    }
  }

  /// Returns the hit with the higher score, or the earlier one if they are equal.
  private static func better(_ one: SceneHit, _ other: SceneHit) -> SceneHit {
    (one.score, other.time ?? 0) >= (other.score, one.time ?? 0) ? one : other
  }

  /// Returns the moments of a video that match a description, in order of time. Consecutive matches are joined.
  func moments(in id: ItemID, showing text: String) async throws -> [FoundMoment] {
    let (asset, item) = try await catalog.read { try $0.items.entry(id) }
    let moments = try await store.moments(of: asset.id)
    guard !moments.isEmpty, let probe = try await search(for: .text(text))?.probe else {
      throw Problem("the scan has not looked at this video's scenes yet")
    }
    let scores = moments.map { probe.score($0.vector) }
    let times = moments.map { Self.rounded($0.time ?? 0) } + [item.duration]
    var found: [FoundMoment] = []
    // The lowest cut-off is used. One video holds few chance matches, and the user usually knows that the thing is
    // there.
    for index in moments.indices where scores[index] >= probe.lowestCutOff {
      let span = times[index]..<max(times[index], times[index + 1])
      var moment = FoundMoment(span: span, time: span.lowerBound, score: Double(scores[index]))
      if let last = found.last, last.span.upperBound == span.lowerBound {
        found.removeLast()
        if last.score >= moment.score { moment = last }
        moment.span = last.span.lowerBound..<span.upperBound
      }
      found.append(moment)
    }
    return found
  }

  /// Rounds a time up to the millisecond. Rounding down could land before a cut, if the moment is the first frame after
  /// it.
  private static func rounded(_ time: Double) -> Double { (time * 1000).rounded(.up) / 1000 }

  private func remember(_ search: Search) {
    recent.withLock { $0 = $0.filter { $0.wanted != search.wanted }.suffix(Self.searchesKept - 1) + [search] }
  }

  /// Returns a recent search or a new one. It returns nil for a description while no picture has a vector.
  private func search(for wanted: Wanted) async throws -> Search? {
    // After a wipe or a rebuild the store has another identity, and earlier results no longer count.
    let identity = try await store.file.identity()
    let known = recent.withLock { $0.last { $0.wanted == wanted && $0.position?.identity == identity } }
    if let known { return known }
    return try await probe(for: wanted).map { Search(wanted: wanted, probe: $0) }
  }

  private func probe(for wanted: Wanted) async throws -> SceneProbe? {
    switch wanted {
    case .text(let text):
      guard let lexicon = try await store.lexicon() else { return nil }
      return lexicon.probe(for: try await reader.vector(of: text))
    case .file(let path, _): return SceneProbe(example: try await reader.vector(ofPhotoAt: path))
    case .item(let asset, let path):
      let vectors = try await store.moments(of: asset).map(\.vector)
      guard !vectors.isEmpty else { return SceneProbe(example: try await reader.vector(ofPhotoAt: path)) }
      // The mean of several shots looks like none of them, so the moment nearest to it stands for a video.
      let mean = SceneProbe(example: SceneVector(meanOf: vectors))
      return vectors.max(on: mean.score).map(SceneProbe.init(example:))
    }
  }
}
