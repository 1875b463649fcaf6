/// A face's embedding, of length 1. The dot product of two is their similarity.
package struct FaceVector: Codable, Sendable {
  package static let length = 128
  /// Stored values are 16-bit fixed point: half the bytes of floats, and quick to convert.
  static let unit: Float = 32767
  package let values: [Float]

  package init(normalizing raw: [Float]) {
    let length = raw.reduce(0) { $0 + $1 * $1 }.squareRoot()
    values = length.isNormal ? raw.map { $0 / length } : raw.map { _ in 0 }
  }

  /// Of no vectors it is zero, and like nothing.
  init(mean vectors: [FaceVector]) {
    self.init(normalizing: (0..<Self.length).map { index in vectors.reduce(0) { $0 + $1.values[index] } })
  }

  /// Reads what `bytes` gave.
  init(bytes: [UInt8]) {
    self.init(normalizing: bytes.withUnsafeBytes { $0.bindMemory(to: Int16.self).map(Float.init) })
  }

  var fixedPoint: [Int16] { values.map { Int16(($0 * Self.unit).rounded()) } }
  var bytes: [UInt8] { fixedPoint.withUnsafeBytes { Array($0) } }

  func similarity(to other: FaceVector) -> Float { dot(values, other.values) }
}

/// Of two runs of `FaceVector.length` values.
@inline(__always)
func dot(_ left: UnsafePointer<Float>, _ right: UnsafePointer<Float>) -> Float {
  var sum = SIMD16<Float>.zero
  for offset in stride(from: 0, to: FaceVector.length, by: 16) {
    sum +=
      UnsafeRawPointer(left + offset).loadUnaligned(as: SIMD16<Float>.self)
      * UnsafeRawPointer(right + offset).loadUnaligned(as: SIMD16<Float>.self)
  }
  let half = sum.lowHalf + sum.highHalf
  return (half.lowHalf + half.highHalf).sum()
}
