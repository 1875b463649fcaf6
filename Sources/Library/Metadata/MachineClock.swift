import Foundation

/// What this machine takes the time and the zone to be.
struct MachineClock: Sendable {
  /// In seconds. A camera's clock may be in any zone, so only a time further ahead than this lies in the future.
  static let greatestLead = 86400
  /// The offsets that time zones have, in seconds east of Greenwich.
  static let zoneOffsets = -12 * 3600...14 * 3600

  /// In seconds since 1970.
  let now: Int
  let zone: TimeZone
}
