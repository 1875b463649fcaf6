import Basics

/// What a search compares each picture with, and the score below which a picture is no match.
///
/// docs/methods/scenes.md gives the reasons for the numbers here, and what they achieve.
package struct SceneProbe: Sendable {
  /// A single word lies about this far from the commonplace. A sentence lies farther, and is scaled as a word is.
  private static let wordDistance: Float = 0.45
  private static let wordCutOff: Float = 0.165
  /// How far the cut-off falls once some picture shows the thing beyond doubt.
  private static let leniency: Float = 0.03
  /// A detailed sentence is seldom met by chance, and its picture seldom shows every detail.
  private static let sentenceAllowance: Float = 0.05
  private static let exampleCutOff: Float = 0.7
  /// With bytes on the other side, no sum over a few thousand products leaves 32 bits.
  private static let fullScale: Float = 4095

  private let weights: [Int16]
  private let scale: Float
  private let strictCutOff: Float
  /// No picture under this is ever a match.
  package let lowestCutOff: Float

  /// All texts share most of their vector. Only what sets this one apart from the commonplace counts.
  init(description: SceneVector, commonplace: [Float]) {
    let difference = zip(description.values, commonplace).map(-)
    let distance = difference.reduce(0) { $0 + $1 * $1 }.squareRoot()
    let divisor = distance.clamped(to: 0.1...Self.wordDistance)
    let cutOff = Self.wordCutOff - Self.sentenceAllowance * Float(ramp(Double(distance), 0.6, 1))
    self.init(difference.map { $0 / divisor }, strictCutOff: cutOff, lowestCutOff: cutOff - Self.leniency)
  }

  package init(example: SceneVector) {
    self.init(example.values, strictCutOff: Self.exampleCutOff, lowestCutOff: Self.exampleCutOff)
  }

  private init(_ direction: [Float], strictCutOff: Float, lowestCutOff: Float) {
    let step = max(direction.map(abs).max() ?? 0, 1e-6) / Self.fullScale
    weights = direction.map { Int16(($0 / step).rounded()) }
    scale = step
    self.strictCutOff = strictCutOff
    self.lowestCutOff = lowestCutOff
  }

  /// The clearer the best match of all is, the more of the doubtful ones are let in.
  package func cutOff(best: Float) -> Float { (2 * strictCutOff - best).clamped(to: lowestCutOff...strictCutOff) }

  package func score(_ vector: SceneVector) -> Float { vector.stored.withUnsafeBytes(score(stored:)) }

  /// Of the bytes of `SceneVector.stored`. The compiler turns the loop into vector instructions.
  package func score(stored bytes: UnsafeRawBufferPointer) -> Float {
    guard bytes.count == weights.count, let values = bytes.baseAddress?.assumingMemoryBound(to: Int8.self) else {
      return 0
    }
    var product: Int32 = 0
    var square: Int32 = 0
    weights.withUnsafeBufferPointer { weights in
      for index in 0..<weights.count {
        let value = Int32(values[index])
        product &+= value &* Int32(weights[index])
        square &+= value &* value
      }
    }
    return Float(product) * scale / Float(max(square, 1)).squareRoot()
  }
}
