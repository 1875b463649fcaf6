import Basics
import Model

/// The part of a video that the scrubber's timeline shows.
struct TimelineWindow: Sendable {
  private static let shortest = 4.0
  /// The distances between the ruler's marks to choose from, in seconds.
  private static let steps = [1.0, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 36000]

  /// The part in view, or nil for the whole video.
  private var zoomed: Range<Double>?

  var isZoomed: Bool { zoomed != nil }

  func span(of duration: Double) -> Range<Double> { zoomed ?? 0..<max(duration, 0.001) }

  /// Halves or doubles the part in view, and puts this time into its middle.
  mutating func zoom(isIn: Bool, around time: Double, of duration: Double) {
    show(max(span(of: duration).length * (isIn ? 0.5 : 2), Self.shortest), around: time, of: duration)
  }

  /// Scrolls if the time has left the view.
  mutating func follow(_ time: Double, of duration: Double) {
    if let zoomed, !zoomed.contains(time) { show(zoomed.length, around: time, of: duration) }
  }

  private mutating func show(_ length: Double, around time: Double, of duration: Double) {
    let start = min(max(0, time - length / 2), duration - length)
    zoomed = length < duration - 0.01 ? start..<start + length : nil
  }

  /// Returns the round times in view at which the ruler gets a label, with at most this many.
  func marks(of duration: Double, atMost count: Int) -> [Double] {
    let span = span(of: duration)
    guard let step = Self.steps.first(where: { span.length / $0 <= Double(count) }) else { return [] }
    return Array(stride(from: (span.lowerBound / step).rounded(.up) * step, to: span.upperBound, by: step))
  }
}
