import Basics
import Foundation

/// This machine's current time and time zone.
package struct MachineClock: Sendable {
  /// How many seconds a time may be ahead of now before it counts as the future. A camera's clock may be in any zone.
  static let greatestLead = Seconds.perDay
  /// The offsets that time zones have, in seconds east of Greenwich.
  package static let zoneOffsets = -12 * Seconds.perHour...14 * Seconds.perHour
  /// Every zone's offset is a multiple of this many seconds.
  private static let zoneStep = 15 * 60

  /// The current time, in seconds since 1970.
  package let now: Int
  package let zone: TimeZone

  package init(now: Int, zone: TimeZone) {
    self.now = now
    self.zone = zone
  }

  /// Rounds the difference between a local clock and UTC to a zone's offset. Returns nil if no zone is that far out.
  static func zoneOffset(nearest difference: Int) -> Int? {
    let offset = Int((Double(difference) / Double(zoneStep)).rounded()) * zoneStep
    return zoneOffsets.contains(offset) ? offset : nil
  }
}
