import Basics
import Metadata
import Model

/// Chooses what goes into a reel. The best comes first, but a part counts for less the more the reel already has of its
/// video, its day, its people and its kind.
struct ReelPlan {
  struct Candidate {
    var part: ReelPart
    /// How good the part is on its own, from 0 to a little over 1.
    let worth: Double
    /// The position of the part's file among all files, in the order in which they play.
    let file: Int
    let people: [PersonID]
  }

  /// What a reel should not have too much of.
  private enum Topic: Hashable {
    case file(Int)
    case day(Int)
    /// One of a few equal stretches between the first day and the last.
    case period(Int)
    /// Nil stands for pictures without anyone.
    case person(PersonID?)
    case kind(isVideo: Bool)
  }

  static let photoLength = 3.0
  private static let shortestPhoto = 2.0
  private static let periodCount = 8
  private static let mostSpares = 200

  private let candidates: [Candidate]
  private let length: Double
  private let keepsHighlightsWhole: Bool
  private let days: ClosedRange<Int>?

  /// - Parameter length: The seconds to fill. Without it, everything is taken.
  /// - Parameter keepsHighlightsWhole: Whether to leave out a highlight that does not fit, so that none loses its run-up
  ///   or its last word. Otherwise highlights are shortened, and the length is met exactly.
  init(_ candidates: [Candidate], length: Double?, keepsHighlightsWhole: Bool = true) {
    self.keepsHighlightsWhole = keepsHighlightsWhole
    self.candidates = candidates
    self.length = length ?? .infinity
    let known = candidates.compactMap(Self.day)
    days = known.min().map { $0...(known.max() ?? $0) }
  }

  /// Returns the parts in the order of their files, and then of their times.
  func draft() -> ReelDraft {
    let (chosen, rest) = choose()
    let parts = fitted(
      chosen.sorted { ($0.file, $0.part.span.lowerBound) < ($1.file, $1.part.span.lowerBound) }.map(\.part))
    return ReelDraft(parts: parts, spares: rest.prefix(Self.mostSpares).map(\.part))
  }

  private func choose() -> (chosen: [Candidate], rest: [Candidate]) {
    guard candidates.reduce(0, { $0 + $1.part.span.length }) > length else { return (candidates, []) }
    // A part that may be shortened counts for at most a fair share, so that a short reel is not just one highlight.
    let share = keepsHighlightsWhole ? .infinity : max(2, length / Double(Set(candidates.map(\.file)).count))
    var rest = candidates.map { (candidate: $0, topics: topics(of: $0), worth: $0.worth) }
    var uses: [Topic: Double] = [:]
    var chosen: [Candidate] = []
    var planned = 0.0
    var leastLength = 0.0
    var tooLong: [Candidate] = []
    // A part's worth only ever falls, so the list stays sorted by earlier worths, and only its top is judged again.
    rest.sort { ($0.worth, $1.candidate.file) < ($1.worth, $0.candidate.file) }
    while planned < length, var best = rest.popLast() {
      best.worth = best.candidate.worth * Self.freshness(of: best.topics, after: uses)
      if let next = rest.last, best.worth < next.worth {
        rest.insert(best, at: rest.lastIndex { $0.worth <= best.worth }.map { $0 + 1 } ?? 0)
        continue
      }
      let part = best.candidate.part
      let least = !part.isVideo ? Self.shortestPhoto : keepsHighlightsWhole ? part.span.length : VideoParts.shortestPart
      guard chosen.isEmpty || leastLength + least <= length else {
        tooLong.append(best.candidate)
        continue
      }
      chosen.append(best.candidate)
      planned += min(part.span.length, share)
      leastLength += least
      for topic in best.topics { uses[topic, default: 0] += 1 }
    }
    return (chosen, tooLong + rest.reversed().map(\.candidate))
  }

  private static func day(of candidate: Candidate) -> Int? {
    candidate.part.item?.taken.map { $0.secondsAsIfUTC / Seconds.perDay }
  }

  private func topics(of candidate: Candidate) -> [Topic] {
    var topics: [Topic] = [.file(candidate.file), .kind(isVideo: candidate.part.isVideo)]
    if let day = Self.day(of: candidate), let days {
      topics += [.day(day), .period((day - days.lowerBound) * Self.periodCount / days.count)]
    }
    return topics + (candidate.people.isEmpty ? [.person(nil)] : candidate.people.map(Topic.person))
  }

  /// Returns the share of its worth that a part keeps. Of its people, the one who has been seen least counts.
  private static func freshness(of topics: [Topic], after uses: [Topic: Double]) -> Double {
    var divisor = 1.0
    var leastSeen = Double.infinity
    for topic in topics {
      let count = uses[topic, default: 0]
      switch topic {
      case .file, .day: divisor *= 1 + count / 2
      case .period, .kind: divisor *= 1 + count / 4
      case .person: leastSeen = min(leastSeen, count)
      }
    }
    return 1 / (divisor * (1 + leastSeen / 2))
  }

  /// Shortens the parts until they fit: first the photos, and then only the longest highlights, so that a short one
  /// does not shrink to a flash.
  private func fitted(_ parts: [ReelPart]) -> [ReelPart] {
    let photoCount = Double(parts.count { !$0.isVideo })
    let lengths = parts.filter(\.isVideo).map(\.span.length)
    let evenShare = (length - lengths.reduce(0, +)) / max(photoCount, 1)
    let photoLength = evenShare.clamped(to: min(Self.shortestPhoto, length)...Self.photoLength)
    let longest = Self.longestPart(among: lengths, toFill: length - photoCount * photoLength + 1e-9)
    return parts.map { part in
      var fitted = part
      let margin = max(0, part.span.length - longest) / 2
      fitted.span = part.isVideo ? part.span.lowerBound + margin..<part.span.upperBound - margin : 0..<photoLength
      return fitted
    }
  }

  private static func longestPart(among lengths: [Double], toFill length: Double) -> Double {
    var left = length
    for (index, part) in lengths.sorted().enumerated() {
      let evenShare = left / Double(lengths.count - index)
      if part > evenShare { return evenShare }
      left -= part
    }
    return .infinity
  }
}
