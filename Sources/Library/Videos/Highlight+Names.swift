import Basics
import Model

/// The analysis knows no names. They are put in when a highlight is shown, so naming someone needs no new analysis.
extension Highlight {
  /// The share of the rest of the scale that a highlight gains if someone with a name is in view throughout.
  private static let namedWeight = 0.4

  /// With the names of those whom its reasons are about, and a higher score if it shows someone with a name.
  func knowing(_ faces: [Face]) -> Highlight {
    var known = self
    for (index, reason) in reasons.enumerated() {
      known.reasons[index].name = reason.sighting.flatMap { Self.stay(of: $0, among: faces) }?.name
    }
    let inView = longestView(of: faces.filter { $0.name != nil })
    known.score += (9 - score) * Self.namedWeight * inView / max(span.length, 0.001)
    return known
  }

  /// The most seconds of it for which one of these stays is in view.
  func longestView(of stays: [Face]) -> Double {
    stays.compactMap(\.span).map { span.clamped(to: $0.lowerBound..<$0.upperBound).length }.max() ?? 0
  }

  /// Nil if it is gone, as when the user said that it is not a face.
  private static func stay(of sighting: HighlightReason.Sighting, among faces: [Face]) -> Face? {
    faces.filter { face in face.time.map { abs($0 - sighting.time) < 1 } ?? false }
      .filter { $0.box.overlap(sighting.box) > 0.5 }.max { $0.box.overlap(sighting.box) }
  }
}
