import Basics
import Database
import MediaAnalysis
import Metadata
import Platform

/// Compares a probe with the vectors of `scenes.sqlite`, and keeps the latest searches there.
///
/// A search that is repeated, by the browser after each change or by another `find`, then needs no model and compares
/// only the vectors that are new. What was asked is kept as a hash, and never as text.
package struct SceneSearchStore: Sendable {
  /// A moment that a probe may match.
  package struct Candidate: Sendable {
    package let asset: AssetID
    package let time: Double?
    package let score: Float
  }

  package struct Search: Sendable {
    fileprivate let digest: String
    /// The vector of the description or the example.
    package let vector: SceneVector
    /// The moments that may match, in no particular order.
    package fileprivate(set) var candidates: [Candidate] = []
    package fileprivate(set) var comparedCount = 0
    /// How far it has read. Keys only grow.
    fileprivate var lastKey = 0

    package init(for question: String, vector: SceneVector) {
      digest = Self.digest(of: question)
      self.vector = vector
    }

    fileprivate static func digest(of question: String) -> String { sha256(Array(question.utf8)) }
  }

  package static let searchesKept = 16
  private static let keysPerRead = 16384

  private let scenes: SceneStore

  package init(_ scenes: SceneStore) { self.scenes = scenes }

  /// Returns the search as it was last left, if it is among the latest.
  package func earlier(_ question: String) async throws -> Search? {
    let isWanted: SQL = "digest = \(Search.digest(of: question)) AND \(sql: scenes.isOurs)"
    return try await scenes.store.read { connection in
      try connection.rows("SELECT * FROM search WHERE \(sql: isWanted)") { row in
        var search = Search(for: question, vector: SceneVector(values: try row.numbers("vector")))
        let assets = try row["assets", as: String.self].utf8.split(separator: UInt8(ascii: " "))
        let (times, scores): ([Double], [Float]) = try (row.numbers("times"), row.numbers("scores"))
        search.candidates = zip(assets, zip(times, scores)).map { asset, found in
          Candidate(
            asset: AssetID(String(decoding: asset, as: UTF8.self)), time: found.0.isNaN ? nil : found.0, score: found.1)
        }
        (search.lastKey, search.comparedCount) = try (row["last_key"], row["compared"])
        return search
      }.first
    }
  }

  /// Returns the search with the vectors that it has not seen yet. They are streamed and scored on several cores, so
  /// none of them stays in memory.
  package func completed(_ earlier: Search, with probe: SceneProbe) async throws -> Search {
    let lastKey = try await scenes.store.read { try $0.count("SELECT max(key) FROM moment") }
    guard lastKey > earlier.lastKey else { return earlier }
    let firstKeys = stride(from: earlier.lastKey + 1, through: lastKey, by: Self.keysPerRead)
    var search = earlier
    search.lastKey = lastKey
    try await forEachConcurrently(
      firstKeys.map { $0...min($0 + Self.keysPerRead - 1, lastKey) }, width: Store.readerCount,
      transform: { try await compare(probe, with: $0) },
      receive: { part in
        search.candidates += part.found
        search.comparedCount += part.count
      })
    await keep(search)
    return search
  }

  /// Forgets the searches, which may have been for a person's name.
  package func removeAll() async throws {
    guard try await scenes.file.exists() else { return }
    try await scenes.store.write { try $0.run("DELETE FROM search") }
    try await scenes.file.compact()
  }

  private func compare(_ probe: SceneProbe, with keys: ClosedRange<Int>) async throws -> (
    found: [Candidate], count: Int
  ) {
    let isWanted: SQL = "key BETWEEN \(keys.lowerBound) AND \(keys.upperBound) AND \(sql: scenes.isOurs)"
    return try await scenes.store.read { connection in
      var found: [Candidate] = []
      var count = 0
      try connection.each("SELECT vector, asset, time FROM moment WHERE \(sql: isWanted)") { row in
        count += 1
        let score = probe.score(stored: try row.column("vector").bytes)
        if score >= probe.lowestCutOff {
          found.append(try Candidate(asset: row["asset"], time: row["time"], score: score))
        }
      }
      return (found, count)
    }
  }

  private func keep(_ search: Search) async {
    await scenes.store.writeIfPossible { [isOurs = scenes.isOurs] connection in
      let assets = search.candidates.map(\.asset.rawValue).joined(separator: " ")
      let (times, scores) = (search.candidates.map { $0.time ?? .nan }, search.candidates.map(\.score))
      try connection.run(
        """
        INSERT OR REPLACE INTO search (digest, vector, last_key, compared, assets, times, scores)
        SELECT \(search.digest), \(search.vector.values.asBytes), \(search.lastKey), \(search.comparedCount), \(assets),
          \(times.asBytes), \(scores.asBytes) WHERE \(sql: isOurs)
        """)
      try connection.run(
        "DELETE FROM search WHERE used NOT IN (SELECT used FROM search ORDER BY used DESC LIMIT \(Self.searchesKept))")
    }
  }
}

extension Array where Element: BitwiseCopyable {
  fileprivate var asBytes: [UInt8] { withUnsafeBytes([UInt8].init) }
}

extension Row {
  fileprivate func numbers<Number: BitwiseCopyable>(_ name: StaticString) throws -> [Number] {
    let (bytes, size) = (try column(name).bytes, MemoryLayout<Number>.stride)
    return (0..<bytes.count / size).map { bytes.loadUnaligned(fromByteOffset: $0 * size, as: Number.self) }
  }
}
