import Basics

/// Maps each point of a frame to where it was in the previous frame, for a camera that pans, turns and zooms.
struct Homography {
  /// A point, where it was found in the previous frame, and how much weight it has in the fit.
  struct Pair {
    let point: Pixel
    let source: Pixel
    let weight: Float
  }

  static let still = Homography(terms: [1, 0, 0, 0, 1, 0, 0, 0])
  private static let trials = 60
  /// The fit measures positions in units of this many pixels, which keeps the terms near 1.
  private static let unit = 100.0

  /// The matrix row by row, without its last entry, which is 1.
  private var terms: SIMD8<Float>

  func source(of point: Pixel) -> Pixel {
    let x = terms[0] * point.x + terms[1] * point.y + terms[2]
    let y = terms[3] * point.x + terms[4] * point.y + terms[5]
    return Pixel(x, y) / max(terms[6] * point.x + terms[7] * point.y + 1, 0.1)
  }

  /// Returns whether a pair fits this motion. The lens and the shutter distort a moving picture a little, so faster
  /// motion gets more tolerance.
  func explains(_ pair: Pair) -> Bool {
    (source(of: pair.point) - pair.source).length < 0.7 + 0.05 * (pair.source - pair.point).length
  }

  /// Finds the motion that explains the greatest weight of pairs, by RANSAC. Returns nil if there are too few pairs.
  static func fitted(to pairs: [Pair]) -> Homography? {
    guard pairs.count >= 6 else { return nil }
    var random = SeededRandom(seed: pairs.count)
    var best = (camera: still, support: still.support(in: pairs))
    for _ in 0..<trials {
      let one = pairs[Int.random(in: pairs.indices, using: &random)]
      let other = pairs[Int.random(in: pairs.indices, using: &random)]
      guard let camera = Homography(through: one, other), case let support = camera.support(in: pairs) else { continue }
      if support > best.support { best = (camera, support) }
    }
    // Two pairs cannot determine perspective. Each round fits it to the pairs that are explained so far, and so
    // explains more.
    var camera = best.camera
    for _ in 0..<3 { camera = camera.refined(on: pairs.filter(camera.explains)) }
    return camera
  }

  private init(terms: SIMD8<Float>) { self.terms = terms }

  /// Makes the shift, rotation and zoom that fit two pairs. Fails if they lie too close together.
  private init?(through one: Pair, _ other: Pair) {
    let span = other.point - one.point
    let earlier = other.source - one.source
    guard span.length > 24 else { return nil }
    let cosine = (span * earlier).sum() / (span * span).sum()
    let sine = (span.x * earlier.y - span.y * earlier.x) / (span * span).sum()
    terms = [cosine, -sine, 0, sine, cosine, 0, 0, 0]
    let shift = one.source - source(of: one.point)
    terms[2] = shift.x
    terms[5] = shift.y
  }

  private func support(in pairs: [Pair]) -> Float { pairs.reduce(0) { explains($1) ? $0 + $1.weight : $0 } }

  /// Refines the motion by least squares. A slight pull toward the present terms decides whatever the pairs leave open.
  private func refined(on pairs: [Pair]) -> Homography {
    let pull = 0.01
    let scales: SIMD8<Double> = [1, 1, 1 / Self.unit, 1, 1, 1 / Self.unit, Self.unit, Self.unit]
    var matrix = [SIMD8<Double>](repeating: .zero, count: 8)
    var goal = SIMD8<Double>(terms) * scales * pull
    for index in 0..<8 { matrix[index][index] = pull }
    func add(_ equation: SIMD8<Double>, equals value: Double) {
      for index in 0..<8 { matrix[index] += equation * equation[index] }
      goal += equation * value
    }
    for pair in pairs {
      let point = SIMD2<Double>(pair.point) / Self.unit
      let source = SIMD2<Double>(pair.source) / Self.unit
      add([point.x, point.y, 1, 0, 0, 0, -point.x * source.x, -point.y * source.x], equals: source.x)
      add([0, 0, 0, point.x, point.y, 1, -point.x * source.y, -point.y * source.y], equals: source.y)
    }
    // The matrix is positive definite, so elimination needs no pivoting.
    for index in 0..<8 {
      goal[index] /= matrix[index][index]
      matrix[index] /= matrix[index][index]
      for other in 0..<8 where other != index {
        goal[other] -= goal[index] * matrix[other][index]
        matrix[other] -= matrix[index] * matrix[other][index]
      }
    }
    return Homography(terms: SIMD8<Float>(goal / scales))
  }
}
