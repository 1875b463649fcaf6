import Basics
import MediaAnalysis
import Model

/// A part of a video that the user kept or dismissed.
struct Mark: Equatable, Sendable {
  var content: String
  var span: Range<Double>
  var isKept: Bool
}

extension [Mark] {
  /// The user's own highlights first, then those found that no mark speaks of. None overlap.
  func applied(to found: [HighlightAnalysisRequest.Highlight]) -> [Highlight] {
    let found = found.map {
      Highlight(
        span: $0.timeRange.seconds, score: Double($0.score), reasons: $0.reasons.compactMap(HighlightReason.init))
    }
    let kept = filter(\.isKept).map { mark in
      let original = found.first { $0.span.overlaps(mark.span) }
      return Highlight(
        span: mark.span, score: 9, reasons: original.map { [.kept] + $0.reasons } ?? [.markedByUser], isKept: true)
    }
    return kept
      + found.filter { highlight in
        !contains {
          $0.isKept
            ? $0.span.overlaps(highlight.span) : $0.span.clamped(to: highlight.span).length > highlight.span.length / 3
        }
      }
  }
}
