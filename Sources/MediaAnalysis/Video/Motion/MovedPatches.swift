import Basics

/// The patches of a frame that moved in a way that the camera does not explain.
struct MovedPatches {
  /// The mismatch from which a patch counts as moved. Blur and a slight rotation stay below it.
  private static let leastMismatch: Float = 0.35
  /// Anything darker than this is a bar or a border, since no footage is that dark.
  private static let black: Float = 4

  /// The share of a patch's detail that differs between two frames merely because they are not aligned exactly.
  private static let misalignment: Float = 0.1

  let columns: Int
  let rows: Int
  /// How much each patch changed, in grey levels. It is 0 where the camera's own movement explains the change.
  private(set) var changes: [Float] = []
  /// For each patch that moved, its share of the picture, and 0 for the others.
  private(set) var movedShares: [Double] = []
  private var isMoved: [Bool] = []

  init(_ tracker: PatchTracker, camera: Homography) {
    columns = tracker.now[0].width / Patch.side
    rows = tracker.now[0].height / Patch.side
    let comparisons = (0..<columns * rows).map {
      Self.unexplained(at: middle(of: $0), tracker: tracker, camera: camera)
    }
    changes = comparisons.map { $0.map { max(0, $0.difference - Self.misalignment * $0.detail).squareRoot() } ?? 0 }
    let candidates = comparisons.map { $0?.mismatch ?? 0 > Self.leastMismatch }
    // A patch without a moved neighbour is only grain or a glint.
    isMoved = candidates.indices.map { index in
      let column = index % columns
      let sideways = (column > 0 && candidates[index - 1]) || (column < columns - 1 && candidates[index + 1])
      return candidates[index]
        && (sideways || candidates[safe: index - columns] == true || candidates[safe: index + columns] == true)
    }
    movedShares = weighMovedPatches()
  }

  /// People keep their subject near the middle, so that counts five times as much as the edge.
  private func weighMovedPatches() -> [Double] {
    let weights = isMoved.indices.map { index in
      let offset = position(of: index) * 2 - 1
      return max(0.2, 1 - 0.8 * (offset * offset).sum())
    }
    let total = weights.reduce(0, +)
    return zip(isMoved, weights).map { $0 ? $1 / total : 0 }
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

  /// Compares a patch with the place where the camera's motion says that it was. Returns nil if it was out of view, or
  /// if it differs only because the camera moved.
  private static func unexplained(at point: Pixel, tracker: PatchTracker, camera: Homography) -> Patch.Comparison? {
    let expected = camera.source(of: point)
    guard tracker.before[0].holdsPatch(at: expected) else { return nil }
    let comparison = tracker.compare(point, with: expected)
    guard comparison.mismatch > leastMismatch else { return comparison }
    let cameraStep = (expected - point).length
    if cameraStep > 0.5 && isOverlay(point, source: expected, tracker: tracker) { return nil }
    // A camera that is carried shifts near things against far ones, so the tolerance grows with its speed.
    let tolerance = 0.8 + 0.25 * cameraStep
    let found = tracker.source(of: point, guess: expected, coarsest: tolerance > 2.5 ? 1 : 0)
    let hasMoved = (found - expected).length > tolerance || tracker.compare(point, with: found).mismatch > leastMismatch
    return hasMoved ? comparison : nil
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
