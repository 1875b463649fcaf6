/// Lengths of time, in seconds.
package enum Seconds {
  package static let perHour = 3600
  package static let perDay = 24 * perHour
}
