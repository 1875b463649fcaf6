import Model

/// Chooses what goes into a reel.
enum ReelPlan {
  private static let shortestPart = 1.0
  /// The seconds that are taken from a stay that contains no highlight.
  private static let glimpse = 4.0

  static func candidates(in video: VideoDetails, for reel: Reel) -> [Highlight] {
    guard reel.isKeptOnly else { return reel.person.map { parts(of: $0, in: video) } ?? video.highlights }
    let kept = video.highlights.filter(\.isKept)
    guard let person = reel.person else { return kept }
    // The user has chosen where these start and end, so they are not cut to the stays.
    let stays = video.faces.filter { $0.person == person }
    return kept.filter { $0.longestView(of: stays) >= min(shortestPart, $0.span.length) }
  }

  /// Returns the highlights, cut to when the person is in view, and a glimpse of each stay that has no highlight.
  private static func parts(of person: PersonID, in video: VideoDetails) -> [Highlight] {
    var found: [Highlight] = []
    for face in video.faces where face.person == person {
      guard let stay = face.span.map({ $0.lowerBound..<$0.upperBound }) else { continue }
      let inside = video.highlights.map {
        Highlight(span: $0.span.clamped(to: stay), score: $0.score, reasons: $0.reasons)
      }
      .filter { $0.span.length >= shortestPart }
      let start = max(stay.lowerBound, min((face.time ?? 0) - glimpse / 2, stay.upperBound - glimpse))
      let parts =
        inside.isEmpty ? [Highlight(span: (start..<start + glimpse).clamped(to: stay), score: 0, reasons: [])] : inside
      found += parts.filter { part in
        part.span.length >= shortestPart && !found.contains { $0.span.overlaps(part.span) }
      }
    }
    return found
  }

  /// Chooses the parts of a reel. The best come first, but each further part of one video counts for less, so that
  /// every video gets a turn. Without a length, all are taken. The result is ordered by video, and then by time.
  static func pick(from videos: [[Highlight]], length: Double?) -> [(video: Int, span: Range<Double>)] {
    let length = length ?? .infinity
    let ranked = videos.enumerated().flatMap { video, highlights in
      highlights.sorted { $0.score > $1.score }.enumerated().map {
        (video: video, span: $1.span, worth: ($1.score + 1) / Double($0 + 2))
      }
    }.sorted { $0.worth > $1.worth }
    // Each part counts for at most a fair share of the length, so that a short reel is not just one highlight.
    let share = max(2, length / Double(max(1, videos.count { !$0.isEmpty })))
    var chosen = 0
    var planned = 0.0
    while chosen < ranked.count && planned < length && Double(chosen + 1) * shortestPart <= max(length, shortestPart) {
      planned += min(ranked[chosen].span.length, share)
      chosen += 1
    }
    let longest = longestPart(among: ranked.prefix(chosen).map(\.span.length), toFill: length)
    return ranked.prefix(chosen).map { part in
      let margin = max(0, part.span.length - longest) / 2
      return (video: part.video, span: part.span.lowerBound + margin..<part.span.upperBound - margin)
    }.sorted { ($0.video, $0.span.lowerBound) < ($1.video, $1.span.lowerBound) }
  }

  /// Returns the length to which parts are cut so that they fit. Only the longest are shortened, so that a short one
  /// does not shrink to a flash.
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
