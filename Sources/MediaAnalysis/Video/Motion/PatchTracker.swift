/// Finds where the patches of one frame were in the frame before, by the method of Lucas and Kanade, from coarse to fine.
struct PatchTracker {
  /// A picture at its own size, a half, a quarter and an eighth.
  typealias Pyramid = [GreyPicture]

  /// A patch whose squared slope, in grey levels per pixel, is below this in some direction could slide that way
  /// unnoticed.
  private static let leastSlope: Float = 1

  let now: Pyramid
  let before: Pyramid

  static func pyramid(of picture: GreyPicture) -> Pyramid { Array(sequence(first: picture) { $0.halved() }.prefix(4)) }

  /// Returns whether the patch at a point has a corner. A plain edge or a flat area cannot be tracked.
  func canTrack(_ point: Pixel) -> Bool { Slopes(now[0].patch(at: point)).weakest >= Self.leastSlope }

  func compare(_ point: Pixel, with source: Pixel) -> Patch.Comparison {
    now[0].patch(at: point).compared(with: before[0].patch(at: source))
  }

  /// Returns where a point was in the previous frame.
  /// - Parameter point: The point. Its coordinates must be multiples of four, so that it lies on a whole pixel at each
  ///   level.
  /// - Parameter guess: Where to start looking. Each level reaches about three of its own pixels.
  /// - Parameter coarsest: The first level of the pyramid to use.
  func source(of point: Pixel, guess: Pixel, coarsest: Int) -> Pixel {
    var found = guess
    for level in (0...coarsest).reversed() {
      let scale = Float(1 << level)
      found = scale * refine(found / scale, toFit: now[level].patch(at: point / scale), in: before[level])
    }
    return found
  }

  private func refine(_ guess: Pixel, toFit patch: Patch, in picture: GreyPicture) -> Pixel {
    let slopes = Slopes(patch)
    var found = guess
    for _ in 0..<5 {
      let other = picture.patch(at: found)
      var across = Patch.Row.zero
      var down = Patch.Row.zero
      for y in 0..<Patch.side {
        let difference = other.row(y) - patch.wholeRow(y)
        across += difference * (Slopes.across(patch, y) - slopes.mean.x)
        down += difference * (Slopes.down(patch, y) - slopes.mean.y)
      }
      let step = slopes.solve(Pixel(across.sum(), down.sum()) / Float(Patch.side * Patch.side))
      found -= step.clamped(lowerBound: Pixel(repeating: -2), upperBound: Pixel(repeating: 2))
      if step.length < 0.1 { break }
    }
    return found
  }

  /// Returns the shift from this frame to the previous one that best fits the whole picture. It also returns how much
  /// the frames differ without a shift, in grey levels.
  func overallShift() -> (shift: Pixel, difference: Float) {
    let small = now[3]
    let exposure = Float(small.meanAndContrast.mean - before[3].meanAndContrast.mean)
    var best = (shift: Pixel.zero, cost: Float.infinity)
    for y in -small.height / 3...small.height / 3 {
      for x in -small.width / 4...small.width / 4 {
        // The cap keeps a large subject from pulling the estimate along. Among equally good shifts, the shortest wins.
        let cost = difference(x: x, y: y, exposure: exposure, cap: 16) + 0.02 * Float(abs(x) + abs(y))
        if cost < best.cost { best = (Pixel(Float(x), Float(y)) * 8, cost) }
      }
    }
    return (best.shift, difference(x: 0, y: 0, exposure: 0, cap: 255))
  }

  private func difference(x: Int, y: Int, exposure: Float, cap: Float) -> Float {
    let small = now[3]
    let columns = stride(from: max(0, -x), to: min(small.width, small.width - x) - 4, by: 8)
    var sum = Patch.Row.zero
    var count: Float = 0
    for row in max(0, -y)..<min(small.height, small.height - y) {
      for column in columns {
        let own = UnsafeRawPointer(small.row(row) + column).loadUnaligned(as: Patch.Row.self)
        let earlier = UnsafeRawPointer(before[3].row(row &+ y) + column + x).loadUnaligned(as: Patch.Row.self)
        let signed = own - earlier - exposure
        let size = signed.replacing(with: -signed, where: signed .< 0)
        sum += size.replacing(with: cap, where: size .> cap)
        count += 8
      }
    }
    return count > 0 ? sum.sum() / count : cap
  }
}

/// How the brightness of a patch changes across and down. The mean is subtracted, so that a change of exposure does not
/// affect tracking.
private struct Slopes {
  let mean: Pixel
  private let acrossSquared: Float
  private let downSquared: Float
  private let mixed: Float

  @inline(__always)
  static func across(_ patch: Patch, _ y: Int) -> Patch.Row {
    (patch.wholeRow(y, shiftedBy: 1) - patch.wholeRow(y, shiftedBy: -1)) * 0.5
  }

  @inline(__always)
  static func down(_ patch: Patch, _ y: Int) -> Patch.Row { (patch.wholeRow(y &+ 1) - patch.wholeRow(y &- 1)) * 0.5 }

  init(_ patch: Patch) {
    var acrossSum = Patch.Row.zero
    var downSum = Patch.Row.zero
    var acrossSquares = Patch.Row.zero
    var downSquares = Patch.Row.zero
    var products = Patch.Row.zero
    for y in 0..<Patch.side {
      let across = Self.across(patch, y)
      let down = Self.down(patch, y)
      acrossSum += across
      downSum += down
      acrossSquares += across * across
      downSquares += down * down
      products += across * down
    }
    let count = Float(Patch.side * Patch.side)
    mean = Pixel(acrossSum.sum(), downSum.sum()) / count
    acrossSquared = max(0, acrossSquares.sum() / count - mean.x * mean.x)
    downSquared = max(0, downSquares.sum() / count - mean.y * mean.y)
    mixed = products.sum() / count - mean.x * mean.y
  }

  /// The mean squared slope in the direction in which it is smallest.
  var weakest: Float { (acrossSquared + downSquared) / 2 - Pixel((acrossSquared - downSquared) / 2, mixed).length }

  /// Returns the step that explains these weighted differences. The damping keeps a patch from sliding along an edge.
  func solve(_ differences: Pixel) -> Pixel {
    let damping = 0.2 + 0.02 * (acrossSquared + downSquared)
    let across = acrossSquared + damping
    let down = downSquared + damping
    let step = Pixel(down * differences.x - mixed * differences.y, across * differences.y - mixed * differences.x)
    return step / (across * down - mixed * mixed)
  }
}
