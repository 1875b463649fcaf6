import Basics
import Inference
import Platform

/// The half of a scene model that reads text.
package final class TextTower: Sendable {
  private static let padding = 0
  private static let endOfText = 1

  private let compiled: CompiledGraph
  private let tokenizer: Tokenizer
  private let weights: Safetensors
  /// The embedding table, with one row for each token. It is half of the file, so a search reads only the rows that it
  /// needs.
  private let table: Safetensors.Tensor
  private let length: Int

  /// Builds and compiles the model. Blocks.
  package init(_ model: SceneModel, in folder: BytePath, threads: Int, environment: Environment) throws {
    tokenizer = try Tokenizer(folder / model.tokenizer.name)
    weights = try Safetensors(folder / model.weights.name)
    table = try weights.tensor("text_model.embeddings.token_embedding.weight")
    length = try weights.tensor("text_model.embeddings.position_embedding.weight").shape[0]
    let graph = IRGraph(weights: weights)
    let layers = TransformerLayers(graph: graph, headCount: model.headCount)
    let encoded = try layers.encoded(graph.input(shape: [1, length, table.shape[1]]), by: "text_model")
    let lastToken = graph.gathered(encoded.values, at: graph.integers([length - 1]), axis: 1)
    let last = try layers.normalized(lastToken, by: "text_model.final_layer_norm")
    compiled = try CompiledGraph(
      graph, output: layers.linear(last, by: "text_model.head"), streams: 1, threads: threads, isExact: true,
      runtime: Runtime.load(environment: environment))
  }

  /// Returns a text's vector. Blocks.
  package func embed(_ text: String) throws -> SceneVector {
    let rows = try tokens(of: text).flatMap { try weights.values(of: table.rows($0..<$0 + 1)) }
    return SceneVector(normalizing: try compiled.run(rows))
  }

  /// Returns the tokens in lower case and padded to full length, as in the model's training. Tokens that do not fit are
  /// left out.
  package func tokens(of text: String) -> [Int] {
    let ids = tokenizer.ids(of: text.lowercased(), limit: length - 1) + [Self.endOfText]
    return ids + repeatElement(Self.padding, count: length - ids.count)
  }
}
