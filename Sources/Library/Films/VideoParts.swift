import Model

/// Finds the parts of one video that a reel may take.
enum VideoParts {
  static let shortestPart = 1.0
  /// The seconds that are taken from a stay or a video that contains no highlight.
  private static let glimpseLength = 4.0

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
        Highlight(span: $0.span.clamped(to: stay), score: $0.score, reasons: $0.reasons, isKept: $0.isKept)
      }
      .filter { $0.span.length >= shortestPart }
      let parts = inside.isEmpty ? [glimpse(around: face.time, within: stay)] : inside
      found += parts.filter { part in
        part.span.length >= shortestPart && !found.contains { $0.span.overlaps(part.span) }
      }
    }
    return found
  }

  /// Returns a few seconds around the best frame of a stay or a video in which nothing stands out.
  static func glimpse(around time: Double?, within bounds: Range<Double>) -> Highlight {
    let start = max(bounds.lowerBound, min((time ?? 0) - glimpseLength / 2, bounds.upperBound - glimpseLength))
    return Highlight(span: (start..<start + glimpseLength).clamped(to: bounds), score: 0, reasons: [])
  }
}
