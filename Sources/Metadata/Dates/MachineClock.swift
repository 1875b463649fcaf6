import Foundation

/// What this machine takes the time and the zone to be.
package struct MachineClock: Sendable {
  /// In seconds. A camera's clock may be in any zone, so only a time further ahead than this lies in the future.
  static let greatestLead = 86400
  /// The offsets that time zones have, in seconds east of Greenwich.
  package static let zoneOffsets = -12 * 3600...14 * 3600

  /// In seconds since 1970.
  package let now: Int
  package let zone: TimeZone

  package init(now: Int, zone: TimeZone) {
    self.now = now
    self.zone = zone
  }
}
