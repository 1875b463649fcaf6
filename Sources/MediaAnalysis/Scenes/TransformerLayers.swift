import Inference

/// The layers that both of SigLIP's towers are made of. Each method takes the prefix of its tensors' names.
///
/// Values have the axes (1, token, feature).
struct TransformerLayers {
  typealias Value = IRGraph.Value

  private static let epsilon = 1e-6

  let graph: IRGraph
  let headCount: Int

  func constant(_ name: String) throws -> Value { graph.constant(try graph.weights.tensor(name)) }

  /// Adds the position embeddings, and runs every layer of the tower.
  func encoded(_ tokens: Value, by tower: String) throws -> Value {
    var state = graph.add(tokens, try constant("\(tower).embeddings.position_embedding.weight"))
    let layers = (0...).lazy.map { "\(tower).encoder.layers.\($0)" }
    for layer in layers.prefix(while: { graph.weights.has("\($0).layer_norm1.weight") }) {
      let attended = try selfAttention(normalized(state, by: "\(layer).layer_norm1"), by: "\(layer).self_attn")
      state = graph.add(state, attended)
      state = graph.add(state, try perceptron(normalized(state, by: "\(layer).layer_norm2"), by: "\(layer).mlp"))
    }
    return state
  }

  /// Gathers all tokens into one, by attention from a learned probe.
  func pooled(_ tokens: Value, by head: String) throws -> Value {
    let matrices = try graph.weights.tensor("\(head).attention.in_proj_weight")
    let biases = try graph.weights.tensor("\(head).attention.in_proj_bias")
    let width = matrices.shape[1]
    // The matrices for the queries, the keys and the values are stacked in one tensor.
    func projected(_ value: Value, part: Int) -> Value {
      let rows = part * width..<(part + 1) * width
      return linear(value, matrix: matrices.rows(rows), bias: biases.rows(rows))
    }
    let attended = attention(
      queries: projected(try constant("\(head).probe"), part: 0), keys: projected(tokens, part: 1),
      values: projected(tokens, part: 2), width: width)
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

  private func selfAttention(_ value: Value, by name: String) throws -> Value {
    let attended = attention(
      queries: try linear(value, by: "\(name).q_proj"), keys: try linear(value, by: "\(name).k_proj"),
      values: try linear(value, by: "\(name).v_proj"), width: try graph.weights.tensor("\(name).q_proj.bias").shape[0])
    return try linear(attended, by: "\(name).out_proj")
  }

  private func attention(queries: Value, keys: Value, values: Value, width: Int) -> Value {
    let swappingTokensAndHeads = [0, 2, 1, 3]
    func byHead(_ value: Value) -> Value {
      graph.transposed(graph.reshaped(value, to: [0, 0, headCount, width / headCount]), axes: swappingTokensAndHeads)
    }
    let attended = graph.attention(queries: byHead(queries), keys: byHead(keys), values: byHead(values))
    return graph.reshaped(graph.transposed(attended, axes: swappingTokensAndHeads), to: [0, 0, width])
  }
}
