import Basics
import Model

/// Chooses what goes into a reel.
enum ReelPlan {
  private static let shortestPart = 1.0
  /// Of a stay that is no highlight.
  private static let glimpse = 4.0

  /// For one person: the highlights cut to when they are in view, and after those a glimpse of each other stay.
  static func candidates(in video: VideoDetails, person: PersonID?) -> [Highlight] {
    guard let person else { return video.highlights }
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

  /// The best first, but each video's next one counts for less, so that all get a turn. The result is in order of time.
  static func pick(from videos: [[Highlight]], length: Double) -> [(video: Int, span: Range<Double>)] {
    let ranked = videos.enumerated().flatMap { video, highlights in
      highlights.sorted { $0.score > $1.score }.enumerated().map {
        (video: video, span: $1.span, worth: ($1.score + 1) / Double($0 + 2))
      }
    }.sorted { $0.worth > $1.worth }
    // Enough to fill the length with parts of at most a fair share, so that a short reel is not one highlight alone.
    let share = max(2, length / Double(max(1, videos.count { !$0.isEmpty })))
    var chosen = 0
    var planned = 0.0
    var available = 0.0
    while chosen < ranked.count && planned < length && Double(chosen + 1) * shortestPart <= max(length, shortestPart) {
      planned += min(ranked[chosen].span.length, share)
      available += ranked[chosen].span.length
      chosen += 1
    }
    let factor = min(1, length / max(available, 0.001))
    return ranked.prefix(chosen).map { part in
      let start = part.span.lowerBound + part.span.length * (1 - factor) / 2
      return (video: part.video, span: start..<start + part.span.length * factor)
    }.sorted { ($0.video, $0.span.lowerBound) < ($1.video, $1.span.lowerBound) }
  }
}
