/// A position on the earth, in degrees north and east.
package struct Coordinate: Hashable, Sendable, CustomStringConvertible {
  package static let kilometresPerDegree = 111.2

  package let latitude: Double
  package let longitude: Double

  /// Fails for values that are out of range, and for the two zeros that a device writes when it has no GPS fix.
  package init?(latitude: Double?, longitude: Double?) {
    guard let latitude, let longitude, abs(latitude) <= 90, abs(longitude) <= 180, latitude != 0 || longitude != 0
    else { return nil }
    self.latitude = latitude
    self.longitude = longitude
  }

  /// The latitude and longitude to about ten metres, in the form that map services accept.
  package var description: String {
    [latitude, longitude].map { "\(($0 * 10_000).rounded() / 10_000)" }.joined(separator: ", ")
  }

  /// Converts degrees, optional minutes and seconds, and the letter of the hemisphere to signed degrees.
  package static func degrees(_ parts: [Double], toward letter: Character?) -> Double? {
    guard !parts.isEmpty else { return nil }
    let sum = zip(parts, [1.0, 60, 3600]).reduce(0) { $0 + abs($1.0) / $1.1 }
    return parts[0].sign == .minus || ["S", "W"].contains(letter?.uppercased()) ? -sum : sum
  }
}
