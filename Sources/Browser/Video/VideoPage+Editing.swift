import Basics
import Model

/// The keys that keep, dismiss, trim, lengthen and export a part of the video.
extension VideoPage {
  /// A highlight grows by at most this many seconds at once. Further away, the key was probably meant for a new mark.
  private static let longestGrowth = 30.0

  /// The highlight under the playhead. Right after one was played or marked, the time is at its end, and it still
  /// counts.
  private var atHand: Highlight? { current ?? highlights.first { abs($0.span.upperBound - time) < 0.05 } }

  /// The highlights before and after the playhead, if they are near enough to grow up to it.
  private var preceding: Highlight? {
    highlights.last { (0...Self.longestGrowth).contains(time - $0.span.upperBound) }
  }
  var following: Highlight? {
    highlights.first { (0...Self.longestGrowth).contains($0.span.lowerBound - time) }
  }

  mutating func edit(_ action: Action, _ context: Context) -> [Intent]? {
    switch action {
    case .markIn: return markIn()
    case .markOut:
      if let start = exchange(&markStart, with: nil) { return mark(from: start, to: time) }
      guard let span = (current ?? preceding)?.span else { return noHighlight(context) }
      return mark(replacing: span, from: span.lowerBound, to: time)
    case .keep, .dismiss:
      guard let span = atHand?.span else { return noHighlight(context) }
      let correction = Correction.mark(
        item: item.id, dismiss: action == .dismiss ? span : nil, keep: action == .keep ? span : nil)
      markStart = nil
      moveOn(after: span)
      return [.correct(correction)]
    case .export:
      let marked = markStart.flatMap { $0 == time ? nil : min($0, time)..<max($0, time) }
      guard let span = marked ?? atHand?.span else { return noHighlight(context) }
      return [.show(ExportQuestions.clip(of: item.path, span, context))]
    case .still: return [.show(ExportQuestions.still(of: item.path, at: time, context))]
    case .reel:
      return [.push(FilmPage(Reel(of: .selection([item.path]))))]
    default: return nil
    }
  }

  /// Trims a highlight's start, or starts a mark. Pressed twice before a highlight, the key lengthens that instead.
  private mutating func markIn() -> [Intent] {
    let span = markStart == nil ? current?.span : markStart == time ? following?.span : nil
    markStart = span == nil ? time : nil
    return span.map { mark(replacing: $0, from: time, to: $0.upperBound) } ?? []
  }

  private func mark(replacing span: Range<Double>? = nil, from start: Double, to end: Double) -> [Intent] {
    guard abs(end - start) >= 0.1 else { return [.explain("that would leave nothing")] }
    return [.correct(.mark(item: item.id, dismiss: span, keep: min(start, end)..<max(start, end)))]
  }

  private func noHighlight(_ context: Context) -> [Intent] {
    let (next, mark) = (context.key(.nextHighlight, in: scope), context.key(.markIn, in: scope))
    return [.explain("no highlight here; \(next) goes to one, and \(mark) starts your own")]
  }
}
