import Basics

/// The patches of a frame that moved in a way that the camera does not explain.
struct MovedPatches {
  /// The mismatch from which a patch counts as moved. Blur and a slight rotation stay below it.
  private static let leastMismatch: Float = 0.35
  /// Anything darker than this is a bar or a border, since no footage is that dark.
  private static let black: Float = 4

  private let columns: Int
  private let rows: Int
  private var isMoved: [Bool] = []

  init(_ tracker: PatchTracker, camera: Homography) {
    columns = tracker.now[0].width / Patch.side
    rows = tracker.now[0].height / Patch.side
    let candidates = (0..<columns * rows).map { Self.hasMoved(middle(of: $0), tracker: tracker, camera: camera) }
    // A patch without a moved neighbour is only grain or a glint.
    isMoved = candidates.indices.map { index in
      let column = index % columns
      let sideways = (column > 0 && candidates[index - 1]) || (column < columns - 1 && candidates[index + 1])
      return candidates[index]
        && (sideways || candidates[safe: index - columns] == true || candidates[safe: index + columns] == true)
    }
  }

  /// The share of the picture that moved, from 0 to 1. People keep their subject near the middle, so that counts five
  /// times as much as the edge.
  var share: Double {
    var moved = 0.0
    var total = 0.0
    for index in isMoved.indices {
      let offset = position(of: index) * 2 - 1
      let weight = max(0.2, 1 - 0.8 * (offset * offset).sum())
      total += weight
      if isMoved[index] { moved += weight }
    }
    return total > 0 ? moved / total : 0
  }

  /// The share that moved all around the edges, or at both sides. A band across the picture reaches both sides, and a
  /// subject does not.
  var shareAtEdges: Double {
    let atBothSides = min(share { $0.x < 0.2 }, share { $0.x > 0.8 })
    return max(atBothSides, share { max(abs($0.x - 0.5), abs($0.y - 0.5)) > 0.35 })
  }

  func share(in box: Box) -> Double {
    share { abs($0.x - box.midX) <= box.width / 2 && abs($0.y - box.midY) <= box.height / 2 }
  }

  private func share(where isInside: (Point) -> Bool) -> Double {
    isMoved.indices.filter { isInside(position(of: $0)) }.map { isMoved[$0] ? 1 : 0 }.mean
  }

  /// Returns the position of a patch's middle, from 0 to 1.
  private func position(of index: Int) -> Point {
    Point((Double(index % columns) + 0.5) / Double(columns), (Double(index / columns) + 0.5) / Double(rows))
  }

  private func middle(of index: Int) -> Pixel {
    (Pixel(Float(index % columns), Float(index / columns)) + 0.5) * Float(Patch.side)
  }

  private static func hasMoved(_ point: Pixel, tracker: PatchTracker, camera: Homography) -> Bool {
    let expected = camera.source(of: point)
    guard tracker.before[0].holdsPatch(at: expected),
      tracker.compare(point, with: expected).mismatch > leastMismatch
    else { return false }
    let cameraStep = (expected - point).length
    if cameraStep > 0.5 && isOverlay(point, source: expected, tracker: tracker) { return false }
    // A camera that is carried shifts near things against far ones, so the tolerance grows with its speed.
    let tolerance = 0.8 + 0.25 * cameraStep
    let found = tracker.source(of: point, guess: expected, coarsest: tolerance > 2.5 ? 1 : 0)
    return (found - expected).length > tolerance || tracker.compare(point, with: found).mismatch > leastMismatch
  }

  /// Returns whether a patch belongs to a black bar, a date stamp or a logo, which stays in place while the picture
  /// moves under it.
  private static func isOverlay(_ point: Pixel, source: Pixel, tracker: PatchTracker) -> Bool {
    [point, source.rounded(.toNearestOrEven)].contains { middle in
      let own = tracker.now[0].patch(at: middle)
      let earlier = tracker.before[0].patch(at: middle)
      let comparison = own.compared(with: earlier)
      let isFixedDetail = comparison.detail > 20 * Patch.noise && comparison.mismatch < 0.5
      return max(own.darkest, earlier.darkest) < black || (isFixedDetail && tracker.now[0].offCentre(middle) > 0.7)
    }
  }
}
