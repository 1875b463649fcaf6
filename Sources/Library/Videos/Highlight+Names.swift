import Basics
import Decisions
import Model

/// The analysis knows no names. They are added when a highlight is shown, so naming someone needs no new analysis.
extension Highlight {
  /// A highlight gains this share of the distance to the top score if a named person is in view throughout.
  private static let namedWeight = 0.4
  /// A sighting belongs to a stay whose box overlaps it by more than this, and is within `timeSlack` seconds of it.
  private static let leastOverlap = 0.5
  private static let timeSlack = 1.0

  /// Returns this highlight with names in its reasons, and with a higher score if it shows a named person.
  func knowing(_ faces: [Face]) -> Highlight {
    var known = self
    for (index, reason) in reasons.enumerated() {
      known.reasons[index].name = reason.sighting.flatMap { Self.stay(of: $0, among: faces) }?.name
    }
    let inView = longestView(of: faces.filter { $0.name != nil })
    known.score += (Self.topScore - score) * Self.namedWeight * inView / max(span.length, 0.001)
    return known
  }

  /// Returns the longest time, in seconds, for which any one of these stays overlaps the highlight.
  func longestView(of stays: [Face]) -> Double {
    stays.compactMap(\.span).map { span.clamped(to: $0.lowerBound..<$0.upperBound).length }.max() ?? 0
  }

  /// Returns the stay that a sighting belongs to, or nil if it is gone, as when the user said that it is not a face.
  private static func stay(of sighting: HighlightReason.Sighting, among faces: [Face]) -> Face? {
    faces.filter { face in face.time.map { abs($0 - sighting.time) < timeSlack } ?? false }
      .filter { $0.box.overlap(sighting.box) > leastOverlap }.max { $0.box.overlap(sighting.box) }
  }
}
