import Analyses
import Basics
import Catalog
import MediaAnalysis
import Metadata
import Model
import Platform

/// Finds the items that match a description or an example.
struct SceneFinder: Sendable {
  /// What the pictures are compared with, once paths and items are looked up.
  enum Wanted: Sendable {
    case text(String)
    case item(AssetID, at: BytePath)
    /// A file outside the library, as it is now.
    case file(BytePath, version: Int)

    /// A text that is the same whenever the same is wanted.
    fileprivate var question: String {
      switch self {
      case .text(let text): "text \(text.lowercased())"
      case .item(let asset, _): "item \(asset)"
      case .file(let path, let version): "file \(version) \(path)"
      }
    }
  }

  private static let assetsPerRead = 32768

  private let store: SceneStore
  private let reader: SceneReader
  private let catalog: Catalog
  let searches: SceneSearchStore

  init(store: SceneStore, reader: SceneReader, catalog: Catalog) {
    self.store = store
    searches = SceneSearchStore(store)
    self.reader = reader
    self.catalog = catalog
  }

  func hits(for wanted: Wanted) async throws -> [ItemID: SceneHit] {
    guard let (earlier, probe) = try await search(for: wanted) else { return [:] }
    let search = try await searches.completed(earlier, with: probe)
    var present: [(item: ItemID, hit: SceneHit)] = []
    try await forEachConcurrently(
      search.candidates.chunks(of: Self.assetsPerRead), width: 2, transform: hits(among:), receive: { present += $0 })
    // The vectors of a file that has vanished are kept for a while, and must not lower the cut-off.
    let cutOff = probe.cutOff(best: Float(present.map(\.hit.score).max() ?? 0))
    let matches = present.filter { $0.hit.score >= Double(cutOff) }
    let sureCutOff = Double(probe.sureCutOff(of: matches.map { Float($0.hit.score) }, among: search.comparedCount))
    return Dictionary(matches, uniquingKeysWith: Self.better).mapValues {
      SceneHit(score: $0.score, time: $0.time, isDoubtful: $0.score < sureCutOff)
    }
  }

  /// Returns the hits for the candidates that are in the library.
  private func hits(among candidates: [SceneSearchStore.Candidate]) async throws -> [(item: ItemID, hit: SceneHit)] {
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

  /// Returns a recent search or a new one. It returns nil for a description while no picture has a vector.
  private func search(for wanted: Wanted) async throws -> (search: SceneSearchStore.Search, probe: SceneProbe)? {
    var makeProbe = SceneProbe.init(example:)
    if case .text = wanted {
      guard let lexicon = try await store.lexicon() else { return nil }
      makeProbe = lexicon.probe
    }
    if let known = try await searches.earlier(wanted.question) { return (known, makeProbe(known.vector)) }
    let vector = try await vector(of: wanted)
    return (SceneSearchStore.Search(for: wanted.question, vector: vector), makeProbe(vector))
  }

  private func vector(of wanted: Wanted) async throws -> SceneVector {
    switch wanted {
    case .text(let text): return try await reader.vector(of: text)
    case .file(let path, _): return try await reader.vector(ofPhotoAt: path)
    case .item(let asset, let path):
      let vectors = try await store.moments(of: asset).map(\.vector)
      // The mean of several shots looks like none of them, so the moment nearest to it stands for a video.
      if let nearest = vectors.max(on: SceneProbe(example: SceneVector(meanOf: vectors)).score) { return nearest }
      return try await reader.vector(ofPhotoAt: path)
    }
  }
}
