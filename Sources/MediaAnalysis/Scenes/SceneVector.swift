/// A scene model's embedding of a picture or a text. It has a length of 1.
package struct SceneVector: Sendable {
  package let values: [Float]

  /// Takes the `values` of another vector.
  package init(values: [Float]) { self.values = values }

  package init(normalizing raw: [Float]) {
    let length = max(raw.reduce(0) { $0 + $1 * $1 }.squareRoot(), .leastNormalMagnitude)
    values = raw.map { $0 / length }
  }

  package init(meanOf vectors: [SceneVector]) { self.init(normalizing: vectors.mean) }

  /// Reads the form that `stored` writes.
  package init(stored bytes: some Sequence<UInt8>) {
    self.init(normalizing: bytes.map { Float(Int8(bitPattern: $0)) })
  }

  /// The vector as one signed byte for each value, with the largest at full scale. This changes a cosine by less than
  /// 0.001.
  package var stored: [UInt8] {
    let scale = 127 / max(values.map(abs).max() ?? 0, .leastNormalMagnitude.squareRoot())
    return values.map { UInt8(bitPattern: Int8(($0 * scale).rounded())) }
  }
}

extension [SceneVector] {
  /// The mean of the vectors. The more they differ, the shorter than 1 it is.
  var mean: [Float] {
    guard let first else { return [] }
    return dropFirst().reduce(first.values) { zip($0, $1.values).map(+) }.map { $0 / Float(count) }
  }
}
