import Basics
import Foundation

/// The vector that a search compares each picture with, and the score below which a picture does not match.
///
/// The manual's methods give the reasons for the numbers here, and what they achieve.
package struct SceneProbe: Sendable {
  /// About how far a single word lies from the commonplace. A sentence lies farther away, but is scaled by the same
  /// factor as a word.
  private static let wordDistance: Float = 0.45
  private static let wordCutOff: Float = 0.155
  /// How far the cut-off drops once some picture clearly shows what is searched for.
  private static let leniency: Float = 0.03
  /// How far the cut-off drops for a long description. Such a one seldom matches by chance, and its picture seldom
  /// shows every detail.
  private static let sentenceAllowance: Float = 0.05
  /// A word's scores for pictures that do not show it have a tail like a normal distribution's. The best of n is then
  /// about √(2 ln n) of these spreads high.
  private static let chanceSpread: Float = 0.065
  /// Together with the spread, this gives the score that the best chance match stays under for 19 words in 20.
  private static let chanceBase: Float = -0.052
  private static let exampleCutOff: Float = 0.7
  /// The largest weight. Multiplied by bytes, a few thousand such weights still add up within 32 bits.
  private static let fullScale: Float = 4095

  private let weights: [Int16]
  private let scale: Float
  private let strictCutOff: Float
  /// A picture that scores under this never matches.
  package let lowestCutOff: Float
  /// How much lower a description's chance matches are than a single word's. It is nil for an example, whose cut-off
  /// says how alike two pictures must be, and not how sure that is.
  private let allowance: Float?

  /// Makes a probe for a description. All texts share most of their vector, so only its difference from the commonplace
  /// is used.
  init(description: SceneVector, commonplace: [Float]) {
    let difference = zip(description.values, commonplace).map(-)
    let distance = difference.reduce(0) { $0 + $1 * $1 }.squareRoot()
    let divisor = distance.clamped(to: 0.1...Self.wordDistance)
    let allowance = Self.sentenceAllowance * Float(ramp(Double(distance), 0.6, 1))
    let cutOff = Self.wordCutOff - allowance
    self.init(
      difference.map { $0 / divisor }, strictCutOff: cutOff, lowestCutOff: cutOff - Self.leniency, allowance: allowance)
  }

  package init(example: SceneVector) {
    self.init(example.values, strictCutOff: Self.exampleCutOff, lowestCutOff: Self.exampleCutOff, allowance: nil)
  }

  private init(_ direction: [Float], strictCutOff: Float, lowestCutOff: Float, allowance: Float?) {
    let step = max(direction.map(abs).max() ?? 0, 1e-6) / Self.fullScale
    weights = direction.map { Int16(($0 / step).rounded()) }
    scale = step
    self.strictCutOff = strictCutOff
    self.lowestCutOff = lowestCutOff
    self.allowance = allowance
  }

  /// Returns the cut-off for a search. The clearer its best match is, the more of the doubtful ones are accepted.
  package func cutOff(best: Float) -> Float { (2 * strictCutOff - best).clamped(to: lowestCutOff...strictCutOff) }

  /// Returns the score from which a match is sure.
  ///
  /// The more pictures are compared, the higher the best of them scores by chance. But chance gives few such scores, so
  /// k matches are sure if the least of them is more than the best of a library with a kth of the pictures would get.
  /// - Parameters:
  ///   - scores: The scores of the matches.
  ///   - count: How many pictures were compared.
  package func sureCutOff(of scores: [Float], among count: Int) -> Float {
    guard let allowance else { return lowestCutOff }
    let lastSure = scores.sorted(by: >).enumerated().reversed().first { index, score in
      let picturesForEach = max(Float(count) / Float(index + 1), 1)
      return score >= Self.chanceBase + Self.chanceSpread * (2 * log(picturesForEach)).squareRoot() - allowance
    }
    return lastSure?.element ?? .infinity
  }

  package func score(_ vector: SceneVector) -> Float { vector.stored.withUnsafeBytes(score(stored:)) }

  /// Scores a vector in the form of `SceneVector.stored`. The compiler turns the loop into vector instructions.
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
