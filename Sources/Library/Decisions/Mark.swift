import Basics
import Model

/// A part of a video that the user kept or dismissed.
struct Mark: Equatable, Sendable {
  var content: ContentID
  var span: Range<Double>
  var isKept: Bool

  /// A kept part takes the place of any highlight that it touches. A dismissal must cover a third of one.
  func replaces(_ found: Range<Double>) -> Bool {
    isKept ? span.overlaps(found) : span.clamped(to: found).length > found.length / 3
  }
}

extension [Mark] {
  /// The user's own highlights first, then those found that no mark speaks of. None overlap.
  func applied(to found: [Highlight]) -> [Highlight] {
    let kept = filter(\.isKept).map { mark in
      let original = found.first { $0.span.overlaps(mark.span) }
      let reasons = original.map { [HighlightReason(.kept)] + $0.reasons } ?? [HighlightReason(.marked)]
      return Highlight(span: mark.span, score: 9, reasons: reasons, isKept: true)
    }
    return kept + found.filter { highlight in !contains { $0.replaces(highlight.span) } }
  }
}
