import Basics

/// Lays one sketch over another as exactly as it can, and says how alike their edges then are.
struct SketchAlignment {
  /// Maps a point of the second picture to the first. Coordinates are measured from the middle, and sides have length
  /// 1.
  struct Mapping {
    var across: SIMD3<Float>
    var down: SIMD3<Float>

    /// Makes the mapping for a second picture that shows this part of the first.
    init(_ box: Box) {
      across = SIMD3(Float(box.width), 0, Float(box.midX - 0.5))
      down = SIMD3(0, Float(box.height), Float(box.midY - 0.5))
    }

    fileprivate mutating func advance(by step: SIMD8<Float>) {
      let first = SIMD3(1 + step[0], step[1], step[2])
      let second = SIMD3(step[3], 1 + step[4], step[5])
      across = across.x * first + across.y * second + SIMD3(0, 0, across.z)
      down = down.x * first + down.y * second + SIMD3(0, 0, down.z)
    }
  }

  private static let side = Sketch.side
  private static let steps = 6
  /// A pair that starts with no more likeness than this never becomes a match, so it is not refined.
  private static let hopeless = 0.25
  /// The share of a sketch that the two must have in common.
  private static let leastOverlap = 0.4
  /// The pixels that have a neighbour on every side.
  private static let innerPixels = pixels(step: 1)
  private static let sparsePixels = pixels(step: 3)

  private let first: [Float]
  private let second: [Float]

  init(_ first: Sketch, _ second: Sketch) {
    self.first = Self.smoothed(first.values)
    self.second = Self.smoothed(second.values)
  }

  /// Refines the best of the guesses, and returns its mapping and likeness. The likeness is at most 1, and about 0.2
  /// for unrelated pictures.
  func fit(startingAt guesses: [Box]) -> (likeness: Double, mapping: Mapping) {
    let rough = guesses.map(Mapping.init).map { (mapping: $0, value: roughLikeness(by: $0)) }
    var mapping = rough.max(on: \.value)?.mapping ?? Mapping(.whole)
    var moved = warped(by: mapping)
    guard edgeLikeness(of: moved) > Self.hopeless else { return (0, mapping) }
    for _ in 0..<Self.steps {
      guard let step = step(from: moved) else { return (0, mapping) }
      mapping.advance(by: step)
      moved = warped(by: mapping)
    }
    return (overlay(moved) == nil ? 0 : edgeLikeness(of: moved), mapping)
  }

  private static func smoothed(_ values: [Float]) -> [Float] {
    let last = side - 1
    let rows = values.indices.map { index in
      let x = index % side
      return (values[index - min(x, 1)] + 2 * values[index] + values[index + min(last - x, 1)]) / 4
    }
    return rows.indices.map { index in
      let y = index / side
      return (rows[index - min(y, 1) * side] + 2 * rows[index] + rows[index + min(last - y, 1) * side]) / 4
    }
  }

  private static func pixels(step: Int) -> [Int] {
    let lines = Array(stride(from: 1, to: side - 1, by: step))
    return lines.flatMap { row in lines.map { row * side + $0 } }
  }

  private static func point(_ index: Int) -> SIMD3<Float> {
    SIMD3((Float(index % side) + 0.5) / Float(side) - 0.5, (Float(index / side) + 0.5) / Float(side) - 0.5, 1)
  }

  /// Returns the first sketch's value at a pixel of the second, or nil if that lies outside the first.
  private func value(at index: Int, by mapping: Mapping) -> Float? {
    let side = Self.side
    let point = Self.point(index)
    let x = ((mapping.across * point).sum() + 0.5) * Float(side) - 0.5
    let y = ((mapping.down * point).sum() + 0.5) * Float(side) - 0.5
    guard x >= 0, y >= 0, x < Float(side - 1), y < Float(side - 1) else { return nil }
    let corner = Int(y) * side + Int(x)
    let right = x - Float(Int(x))
    let upper = first[corner] + (first[corner + 1] - first[corner]) * right
    let lower = first[corner + side] + (first[corner + side + 1] - first[corner + side]) * right
    return upper + (lower - upper) * (y - Float(Int(y)))
  }

  /// Estimates the likeness from a ninth of the pixels.
  private func roughLikeness(by mapping: Mapping) -> Double {
    var correlation = Correlation()
    for index in Self.sparsePixels {
      if let value = value(at: index, by: mapping) { correlation.add(value, second[index]) }
    }
    return Double(correlation.count) >= Self.leastOverlap * Double(Self.sparsePixels.count) ? correlation.value : -1
  }

  private func warped(by mapping: Mapping) -> [Float?] {
    var values = [Float?](repeating: nil, count: second.count)
    for index in Self.innerPixels { values[index] = value(at: index, by: mapping) }
    return values
  }

  /// Returns the correlation where the two sketches overlap, or nil if they overlap too little.
  private func overlay(_ moved: [Float?]) -> Correlation? {
    var correlation = Correlation()
    for case (let value?, let other) in zip(moved, second) { correlation.add(value, other) }
    return Double(correlation.count) >= Self.leastOverlap * Double(Self.innerPixels.count) ? correlation : nil
  }

  private func edgeLikeness(of moved: [Float?]) -> Double {
    var correlation = Correlation()
    for case (let index, let value?) in moved.enumerated() {
      if let right = moved[index + 1] { correlation.add(right - value, second[index + 1] - second[index]) }
      if let below = moved[index + Self.side] {
        correlation.add(below - value, second[index + Self.side] - second[index])
      }
    }
    return correlation.value
  }

  /// Computes one Gauss-Newton step, after evening out brightness and contrast.
  private func step(from moved: [Float?]) -> SIMD8<Float>? {
    guard let overlay = overlay(moved) else { return nil }
    let means = overlay.means
    let gain = overlay.deviations.second / overlay.deviations.first
    let scale = Float(Self.side) / 2
    // Each row holds the six factors of one normal equation, and then its right side.
    var equations = [SIMD8<Float>](repeating: SIMD8(), count: 6)
    for case (let index, let value?) in moved.enumerated() {
      let across = Self.point(index) * ((second[index + 1] - second[index - 1]) * scale)
      let down = Self.point(index) * ((second[index + Self.side] - second[index - Self.side]) * scale)
      let error = second[index] - means.second - (value - means.first) * gain
      let terms = SIMD8(across.x, across.y, across.z, down.x, down.y, down.z, error, 0)
      for row in 0..<6 { equations[row] += terms * terms[row] }
    }
    return Self.solve(equations)
  }

  /// Solves the normal equations. Damping keeps a picture of parallel stripes from sliding along them, and keeps every
  /// pivot above zero.
  private static func solve(_ given: [SIMD8<Float>]) -> SIMD8<Float> {
    var equations = given
    let damping = equations.indices.reduce(1) { $0 + equations[$1][$1] } / 10_000
    for row in equations.indices { equations[row][row] += damping }
    for pivot in equations.indices {
      let unit = equations[pivot] / equations[pivot][pivot]
      for row in equations.indices {
        equations[row] = row == pivot ? unit : equations[row] - unit * equations[row][pivot]
      }
    }
    return SIMD8(equations.map { $0[6] } + [0, 0])
  }
}
