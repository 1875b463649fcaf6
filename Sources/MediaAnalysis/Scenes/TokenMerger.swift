import Basics
import Inference

/// The tokens between two layers of a tower.
struct Tokens {
  /// The axes are (1, token, feature).
  var values: IRGraph.Value
  let count: Int
  /// How many patches each token stands for, with the axes (1, token, 1). It is nil until the first merge.
  var sizes: IRGraph.Value?
}

/// Merges tokens into others that are like them, so that the following layers have less to compute.
///
/// The method is that of Bolya et al. (2023). The tokens are split into two alternating sets. Each token of the first
/// set finds its most alike partner in the second, and the best of these pairs are averaged. Unlike there, a token that
/// receives much attention is spared, which takes a fifth off the error.
struct TokenMerger {
  typealias Value = IRGraph.Value

  /// The cost of merging a token grows with this power of its importance.
  private static let importanceExponent: Float = 0.4
  /// This is a little above the largest cosine, so that importance still decides between equal tokens.
  private static let sameness: Float = 1.001

  let graph: IRGraph

  /// - Parameters:
  ///   - count: How many tokens to remove.
  ///   - tokens: The tokens.
  ///   - features: Descriptions of the tokens. Their mean cosine says how alike two tokens are.
  ///   - importance: A positive number for each token, with the axes (1, token).
  func merged(_ count: Int, of tokens: Tokens, alikeIn features: [Value], importance: Value) throws -> Tokens {
    let (giverCount, takerCount) = ((tokens.count + 1) / 2, tokens.count / 2)
    guard count < giverCount else { throw Problem("a layer cannot merge \(count) of \(tokens.count) tokens") }
    let givers = graph.integers(stride(from: 0, to: tokens.count, by: 2))
    let takers = graph.integers(stride(from: 1, to: tokens.count, by: 2))

    let directions = graph.unitLength(graph.joined(features.map(graph.unitLength), axis: 2))
    let partners = graph.largest(
      1, of: graph.product(rows(givers, of: directions), matrix: rows(takers, of: directions)))
    let shortfall = graph.add(flat(partners.values), graph.number(-Self.sameness))
    let weight = graph.power(flat(rows(givers, of: importance)), Self.importanceExponent)
    let cheapestFirst = graph.largest(giverCount, of: graph.multiply(shortfall, weight)).indices
    let leaving = graph.gathered(cheapestFirst, at: graph.integers(0..<count), axis: 0)
    let staying = graph.gathered(cheapestFirst, at: graph.integers(count..<giverCount), axis: 0)
    let assignment = graph.oneHot(graph.gathered(flat(partners.indices), at: leaving, axis: 0), rows: takerCount)

    func summed(_ value: Value) -> Value {
      let given = rows(givers, of: value)
      let taken = graph.add(rows(takers, of: value), graph.product(assignment, rows(leaving, of: given)))
      return graph.joined([rows(staying, of: given), taken], axis: 1)
    }
    let sizes = tokens.sizes ?? graph.number(1, shape: [1, tokens.count, 1])
    let newSizes = summed(sizes)
    let means = graph.divide(summed(graph.multiply(tokens.values, sizes)), by: newSizes)
    return Tokens(values: means, count: tokens.count - count, sizes: newSizes)
  }

  private func rows(_ indices: Value, of value: Value) -> Value { graph.gathered(value, at: indices, axis: 1) }
  private func flat(_ value: Value) -> Value { graph.reshaped(value, to: [-1]) }
}
