import Basics
import Foundation

/// The towns and the regions around one position, with their distances in kilometres.
///
/// Distances are measured on a flat map, which is accurate enough over such short ways.
package struct Vicinity {
  private static let townReach = 50.0
  /// On the open sea and in the wilderness, towns are looked for this far away.
  private static let longReach = 200.0
  private static let outlineReach = 25.0

  /// The towns within reach, the nearest first.
  let towns: [(town: Atlas.Town, distance: Double)]
  /// The distance to each region whose outline is within reach. It is 0 inside the outline.
  package let outlines: [Int: Double]

  /// - Parameter ignored: The number of a town to leave out, so that it can be judged by the others alone.
  package init(of position: Coordinate, in atlas: Atlas, ignoring ignored: Int? = nil) {
    let origin = SIMD2(position.longitude, position.latitude)
    let scale = SIMD2(max(cos(position.latitude * .pi / 180), 0.01), 1) * Coordinate.kilometresPerDegree
    func towns(within reach: Double) -> [(town: Atlas.Town, distance: Double)] {
      var near: [(town: Atlas.Town, distance: Double)] = []
      let (from, to) = (origin - reach / scale, origin + reach / scale)
      atlas.forEachTown(latitudes: from.y...to.y, longitudes: from.x...to.x) { town in
        let offset = SIMD2((town.longitude - origin.x).remainder(dividingBy: 360), town.latitude - origin.y) * scale
        let distance = (offset * offset).sum().squareRoot()
        if distance <= reach && town.number != ignored { near.append((town, distance)) }
      }
      return near.sorted { $0.distance < $1.distance }
    }
    let near = towns(within: Self.townReach)
    self.towns = near.isEmpty ? towns(within: Self.longReach) : near
    outlines = Self.outlines(around: origin, scale: scale, in: atlas)
  }

  private static func outlines(around origin: SIMD2<Double>, scale: SIMD2<Double>, in atlas: Atlas) -> [Int: Double] {
    let (from, to) = (origin - outlineReach / scale, origin + outlineReach / scale)
    var distances: [Int: Double] = [:]
    var enclosing: Set<Int> = []
    for ring in atlas.rings where ring.latitudes.overlaps(from.y...to.y) && ring.longitudes.overlaps(from.x...to.x) {
      var previous: SIMD2<Double>?
      var (leastSquare, encloses) = (Double.infinity, false)
      atlas.forEachPoint(of: ring) { point in
        let end = (point - origin) * scale
        defer { previous = end }
        guard let start = previous, case let edge = end - start, edge != .zero else { return }
        // The position is inside if a ray to the east crosses an odd number of edges.
        if (start.y > 0) != (end.y > 0) && start.x - edge.x * start.y / edge.y > 0 { encloses.toggle() }
        let nearest = start + edge * (-(start * edge).sum() / (edge * edge).sum()).clamped(to: 0...1)
        leastSquare = min(leastSquare, (nearest * nearest).sum())
      }
      if encloses { enclosing.formSymmetricDifference([ring.region]) }
      let distance = min(leastSquare.squareRoot(), distances[ring.region] ?? .infinity)
      if distance <= outlineReach { distances[ring.region] = distance }
    }
    for region in enclosing { distances[region] = 0 }
    return distances
  }
}
