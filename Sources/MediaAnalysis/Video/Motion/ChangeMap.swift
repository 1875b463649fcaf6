import Basics

/// How much each patch of a frame changed in a way that the camera does not explain.
struct ChangeMap {
  let columns: Int
  let rows: Int
  /// The change of each patch in grey levels, row by row.
  private(set) var changes: [Float]
  /// For each patch that moved, its share of the picture, and 0 for the others.
  private(set) var movedShares: [Float]

  init(_ patches: MovedPatches) {
    columns = patches.columns
    rows = patches.rows
    changes = patches.changes
    movedShares = patches.movedShares.map(Float.init)
  }

  var size: Pixel { Pixel(Float(columns), Float(rows)) * Float(Patch.side) }

  func middle(of patch: Int) -> Pixel {
    (Pixel(Float(patch % columns), Float(patch / columns)) + 0.5) * Float(Patch.side)
  }

  /// Returns the patch that holds a point, or nil if the point is out of view.
  func patch(at point: Pixel) -> Int? {
    guard point.x >= 0, point.y >= 0, point.x < size.x, point.y < size.y else { return nil }
    return Int(point.y) / Patch.side * columns + Int(point.x) / Patch.side
  }

  /// Returns the map as it lies in another view.
  /// - Parameter source: Gives for a point of that view the point of this map.
  func shifted(by source: (Pixel) -> Pixel) -> ChangeMap {
    var shifted = self
    for index in changes.indices {
      let own = patch(at: source(middle(of: index)))
      shifted.changes[index] = own.map { changes[$0] } ?? 0
      shifted.movedShares[index] = own.map { movedShares[$0] } ?? 0
    }
    return shifted
  }

  /// Returns the patch nearest to a point that is in view or just outside. A hand's wobble takes the places at the edge
  /// in and out of view, and they must not seem new each time.
  func patch(near point: Pixel) -> Int? {
    let inside = point.clamped(lowerBound: .zero, upperBound: size - 1)
    return (point - inside).length <= Float(2 * Patch.side) ? patch(at: inside) : nil
  }

  /// For each patch, the largest change among itself and its neighbours.
  var spreadChanges: [Float] {
    let across = changes.indices.map { patch in
      let column = patch % columns
      return max(
        changes[patch], changes[column > 0 ? patch - 1 : patch], changes[column < columns - 1 ? patch + 1 : patch])
    }
    return across.indices.map { patch in
      max(across[patch], across[safe: patch - columns] ?? 0, across[safe: patch + columns] ?? 0)
    }
  }
}
