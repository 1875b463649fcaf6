import Inference

/// The layers that both of SigLIP's towers are made of. Each method takes the prefix of its tensors' names.
///
/// Values have the axes (1, token, feature).
struct TransformerLayers {
  typealias Value = IRGraph.Value

  private static let epsilon = 1e-6
  private static let swappingTokensAndHeads = [0, 2, 1, 3]
  /// The attention that a token receives is estimated from every so many queries, which merges as well as all do.
  private static let queryStep = 4

  let graph: IRGraph
  let headCount: Int

  func constant(_ name: String) throws -> Value { graph.constant(try graph.weights.tensor(name)) }

  /// Returns the prefixes of a tower's layers, in order.
  static func layers(of tower: String, in weights: Safetensors) -> [String] {
    Array((0...).lazy.map { "\(tower).encoder.layers.\($0)" }.prefix { weights.has("\($0).layer_norm1.weight") })
  }

  /// Runs one layer, which merges so many tokens into others after its attention.
  func encoded(_ given: Tokens, by layer: String, merging mergeCount: Int = 0) throws -> Tokens {
    let width = try graph.weights.tensor("\(layer).self_attn.q_proj.bias").shape[0]
    var tokens = given
    let input = try normalized(tokens.values, by: "\(layer).layer_norm1")
    let queries = try linear(input, by: "\(layer).self_attn.q_proj")
    let keys = try linear(input, by: "\(layer).self_attn.k_proj")
    let values = try linear(input, by: "\(layer).self_attn.v_proj")
    let attended = attention(queries: queries, keys: keys, values: values, width: width, among: tokens)
    tokens.values = graph.add(tokens.values, try linear(attended, by: "\(layer).self_attn.out_proj"))
    if mergeCount > 0 {
      tokens = try TokenMerger(graph: graph).merged(
        mergeCount, of: tokens, alikeIn: [keys, values, normalized(tokens.values, by: "\(layer).layer_norm2")],
        importance: attentionReceived(by: tokens, queries: queries, keys: keys, width: width))
    }
    let change = try perceptron(normalized(tokens.values, by: "\(layer).layer_norm2"), by: "\(layer).mlp")
    tokens.values = graph.add(tokens.values, change)
    return tokens
  }

  /// Gathers all tokens into one, by attention from a learned probe.
  func pooled(_ tokens: Tokens, by head: String) throws -> Value {
    let matrices = try graph.weights.tensor("\(head).attention.in_proj_weight")
    let biases = try graph.weights.tensor("\(head).attention.in_proj_bias")
    let width = matrices.shape[1]
    // The matrices for the queries, the keys and the values are stacked in one tensor.
    func projected(_ value: Value, part: Int) -> Value {
      let rows = part * width..<(part + 1) * width
      return linear(value, matrix: matrices.rows(rows), bias: biases.rows(rows))
    }
    let attended = attention(
      queries: projected(try constant("\(head).probe"), part: 0), keys: projected(tokens.values, part: 1),
      values: projected(tokens.values, part: 2), width: width, among: tokens)
    let gathered = try linear(attended, by: "\(head).attention.out_proj")
    return graph.add(gathered, try perceptron(normalized(gathered, by: "\(head).layernorm"), by: "\(head).mlp"))
  }

  func linear(_ value: Value, by name: String) throws -> Value {
    linear(
      value, matrix: try graph.weights.tensor("\(name).weight").asMatrix, bias: try graph.weights.tensor("\(name).bias")
    )
  }

  func normalized(_ value: Value, by name: String) throws -> Value {
    let scaled = graph.multiply(graph.standardized(value, epsilon: Self.epsilon), try constant("\(name).weight"))
    return graph.add(scaled, try constant("\(name).bias"))
  }

  private func linear(_ value: Value, matrix: Safetensors.Tensor, bias: Safetensors.Tensor) -> Value {
    graph.add(graph.product(value, matrix: graph.constant(matrix)), graph.constant(bias))
  }

  private func perceptron(_ value: Value, by name: String) throws -> Value {
    try linear(graph.tanhGELU(linear(value, by: "\(name).fc1")), by: "\(name).fc2")
  }

  private func byHead(_ value: Value, width: Int) -> Value {
    graph.transposed(
      graph.reshaped(value, to: [0, 0, headCount, width / headCount]), axes: Self.swappingTokensAndHeads)
  }

  /// Returns what is added to the attention scores, so that a merged token counts as often as its parts would.
  private func bias(of tokens: Tokens) -> Value? {
    tokens.sizes.map { graph.reshaped(graph.logarithm($0), to: [1, 1, 1, -1]) }
  }

  private func attention(queries: Value, keys: Value, values: Value, width: Int, among tokens: Tokens) -> Value {
    let attended = graph.attention(
      queries: byHead(queries, width: width), keys: byHead(keys, width: width), values: byHead(values, width: width),
      bias: bias(of: tokens))
    return graph.reshaped(graph.transposed(attended, axes: Self.swappingTokensAndHeads), to: [0, 0, width])
  }

  /// Returns each token's mean share of the attention, with the axes (1, token).
  private func attentionReceived(by tokens: Tokens, queries: Value, keys: Value, width: Int) -> Value {
    let asking = graph.gathered(
      queries, at: graph.integers(stride(from: 0, to: tokens.count, by: Self.queryStep)), axis: 1)
    let products = graph.product(byHead(asking, width: width), matrix: byHead(keys, width: width))
    let scores = graph.multiply(products, graph.number(1 / Float(width / headCount).squareRoot()))
    return graph.mean(graph.softmax(bias(of: tokens).map { graph.add(scores, $0) } ?? scores), axes: [1, 2])
  }
}
