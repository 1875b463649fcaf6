/// Pearson's correlation of pairs of values, added one at a time. It gives their means and deviations too.
struct Correlation {
  private(set) var count = 0
  private var sums = SIMD2<Double>()
  private var squares = SIMD2<Double>()
  private var products = 0.0

  mutating func add(_ first: Float, _ second: Float) {
    let pair = SIMD2(Double(first), Double(second))
    count += 1
    sums += pair
    squares += pair * pair
    products += pair.x * pair.y
  }

  private var mean: SIMD2<Double> { sums / Double(max(count, 1)) }
  private var deviation: SIMD2<Double> {
    pointwiseMax(squares / Double(max(count, 1)) - mean * mean, SIMD2(repeating: 1e-6)).squareRoot()
  }

  var means: (first: Float, second: Float) { (Float(mean.x), Float(mean.y)) }
  var deviations: (first: Float, second: Float) { (Float(deviation.x), Float(deviation.y)) }
  var value: Double { (products / Double(max(count, 1)) - mean.x * mean.y) / (deviation.x * deviation.y) }
}
