import Basics

/// When a scan next does the work that spans items, which is how people appear while it runs.
///
/// Times are in seconds since the analysis began.
package struct SettlingSchedule: Sendable {
  private static let usualIntervals = 1.5...30.0

  /// Letting the workers run dry idles each for less than one photo, which counts for little in this time.
  var intervalWorthAPause = 10.0
  private var interval = 0.0
  private(set) var next = 0.0

  package init(intervalWorthAPause: Double = 10.0, next: Double = 0.0) {
    self.intervalWorthAPause = intervalWorthAPause
    self.next = next
  }

  /// Whether the photos in work are finished first, so that the grouping gets their memory and needs no more.
  var pausesWork: Bool { interval >= intervalWorthAPause }

  /// New people come quickly at first and rarely later, and settling takes at most a twentieth of the scan.
  mutating func noteSettling(from start: Double, to end: Double) {
    interval = max((end / 10).clamped(to: Self.usualIntervals), (end - start) * 20)
    next = end + interval
  }
}
