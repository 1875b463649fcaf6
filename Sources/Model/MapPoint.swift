import Basics
import Foundation

/// A position in whole units of about two metres, counted from the date line and from the South Pole.
///
/// Dropping the last bits of both numbers gives the square cell that holds the position, so SQL can count by cells.
package struct MapPoint: Hashable, Sendable {
  /// The equator is two to the power of this many units long.
  package static let bits = 24
  package static let unitsPerDegree = Double(1 << bits) / 360

  package let x: Int
  package let y: Int

  package init(x: Int, y: Int) {
    self.x = x
    self.y = y
  }

  package init(latitude: Double, longitude: Double) {
    x = Int(((longitude + 180) * Self.unitsPerDegree).rounded(.down)) & ((1 << Self.bits) - 1)
    y = Int((latitude + 90) * Self.unitsPerDegree)
  }

  package var latitude: Double { Double(y) / Self.unitsPerDegree - 90 }
  package var longitude: Double { Double(x) / Self.unitsPerDegree - 180 }

  /// Returns the length of the shortest way in kilometres.
  package func distance(to other: MapPoint) -> Double {
    let radians = Double.pi / 180
    func haversine(_ degrees: Double) -> Double { (1 - cos(degrees * radians)) / 2 }
    let across = cos(latitude * radians) * cos(other.latitude * radians) * haversine(longitude - other.longitude)
    return 2 * asin(min(1, haversine(latitude - other.latitude) + across).squareRoot()) / radians
      * Coordinate.kilometresPerDegree
  }
}
