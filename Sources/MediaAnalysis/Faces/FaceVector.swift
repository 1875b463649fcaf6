/// A face's embedding, of length 1. The dot product of two is their similarity.
package struct FaceVector: Codable, Sendable {
  package static let length = 128
  /// The stored value for 1. Values are stored as 16-bit fixed point, which takes half the space of floats and is fast
  /// to convert.
  static let unit: Float = 32767
  package let values: [Float]

  package init(normalizing raw: [Float]) {
    let length = raw.reduce(0) { $0 + $1 * $1 }.squareRoot()
    values = length.isNormal ? raw.map { $0 / length } : raw.map { _ in 0 }
  }

  /// Averages vectors. With no vectors the result is zero, which is similar to nothing.
  init(mean vectors: [FaceVector]) {
    self.init(normalizing: (0..<Self.length).map { index in vectors.reduce(0) { $0 + $1.values[index] } })
  }

  /// Reads the form that `bytes` writes.
  init(bytes: [UInt8]) {
    self.init(normalizing: bytes.withUnsafeBytes { $0.bindMemory(to: Int16.self).map(Float.init) })
  }

  var fixedPoint: [Int16] { values.map { Int16(($0 * Self.unit).rounded()) } }
  var bytes: [UInt8] { fixedPoint.withUnsafeBytes { Array($0) } }

  func similarity(to other: FaceVector) -> Float { dot(values, other.values) }
}

/// Returns the dot product of two runs of `FaceVector.length` values.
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
