import Basics

/// Decides when a scan next settles, which is how people appear while it is still running.
///
/// Times are in seconds since the analysis began.
package struct SettlingSchedule: Sendable {
  private static let usualIntervals = 1.5...30.0

  /// The shortest interval at which the workers are paused for settling. A pause idles each of them for less than one
  /// photo, which is negligible in this time.
  var intervalWorthAPause = 10.0
  private var interval = 0.0
  private(set) var next = 0.0

  package init(intervalWorthAPause: Double = 10.0, next: Double = 0.0) {
    self.intervalWorthAPause = intervalWorthAPause
    self.next = next
  }

  /// Whether the photos in progress are finished first, so that the grouping can reuse their memory.
  var pausesWork: Bool { interval >= intervalWorthAPause }

  /// Schedules the next settling. The interval grows, since new people appear often at first and rarely later, and it
  /// keeps settling to at most a twentieth of the scan.
  mutating func noteSettling(from start: Double, to end: Double) {
    interval = max((end / 10).clamped(to: Self.usualIntervals), (end - start) * 20)
    next = end + interval
  }
}
