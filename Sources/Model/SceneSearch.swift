import Basics

/// A search by what pictures show.
package enum SceneSearch: Hashable, Sendable {
  case about(String)
  /// Pictures like the file at this path, which is kept as it was typed. The file need not be in the library.
  case likeFile(String)
  case likeItem(ItemID, name: String)

  package static let off = Obstacle(
    problem: "search by description is off",
    remedy: "Turn it on with “likeness scan --scenes”, or on the Data screen.")

  var phrase: String {
    switch self {
    case .about(let text): "description “\(text)”"
    case .likeFile(let path): "like \(BytePath(path).name)"
    case .likeItem(_, let name): "like \(name)"
    }
  }
}

/// How well an item matches.
package struct SceneHit: Hashable, Sendable {
  package let score: Double
  /// The time of a video's best moment, in seconds. It is nil for a photo.
  package let time: Double?
  /// Whether a library of this size could have such a match by chance.
  package var isDoubtful: Bool

  package init(score: Double, time: Double?, isDoubtful: Bool = false) {
    self.isDoubtful = isDoubtful
    self.score = score
    self.time = time
  }
}

/// A stretch of a video that matches a description.
package struct FoundMoment: Equatable, Sendable {
  package var span: Range<Double>
  /// The time of the best matching frame.
  package var time: Double
  package var score: Double

  package init(span: Range<Double>, time: Double, score: Double) {
    self.span = span
    self.time = time
    self.score = score
  }
}

/// What the scene model found for one query. A listing that has this no longer needs the model, and is as fast as any
/// other.
package struct SceneMatches: Hashable, Sendable {
  /// The query, with its unknown words turned into descriptions.
  package let query: Query
  package let hits: [SceneSearch: [ItemID: SceneHit]]
  /// A hash of `hits` that is compared instead of them, since the browser compares its listings after every key.
  private let digest: Int

  package init(query: Query, hits: [SceneSearch: [ItemID: SceneHit]]) {
    self.query = query
    self.hits = hits
    digest = hits.hashValue
  }

  package static func == (left: Self, right: Self) -> Bool {
    left.digest == right.digest && left.query == right.query
  }

  package func hash(into hasher: inout Hasher) { hasher.combine(digest) }

  /// Whether the matches can order a listing. They cannot if every description is under a `not`.
  package var hasRanking: Bool { !query.wantedSceneSearches.isEmpty }

  /// Returns a function that gives an item's hit. The scores of several searches are added, and the best of them gives
  /// the time. The hit is doubtful if any of them is.
  package var combinedHit: (ItemID) -> SceneHit? {
    let wanted = query.wantedSceneSearches.compactMap { hits[$0] }
    return { item in
      guard wanted.count > 1 else { return wanted.first?[item] }
      let own = wanted.compactMap { $0[item] }
      return own.max(on: \.score).map {
        SceneHit(score: own.map(\.score).reduce(0, +), time: $0.time, isDoubtful: own.contains(where: \.isDoubtful))
      }
    }
  }
}

/// How much of the library an analysis has been through.
package struct Coverage: Equatable, Sendable {
  package let done: Int
  package let total: Int

  package init(done: Int, total: Int) {
    self.done = done
    self.total = total
  }

  /// A note for the user, or nil once everything has been analyzed.
  package var note: String? { done < total ? "\(done.grouped) of \(total.grouped) looked at so far" : nil }
}
