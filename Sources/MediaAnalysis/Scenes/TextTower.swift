import Basics
import Inference
import Platform

/// The half of a scene model that reads text.
///
/// Each `find` has to start it for a single text. So one layer is compiled, and is run with the weights of each layer in
/// turn, straight from the file.
package final class TextTower: Sendable {
  private static let padding = 0
  private static let endOfText = 1

  private let layer: CompiledGraph
  private let layerWeights: [[Safetensors.Tensor]]
  private let head: CompiledGraph
  private let positions: [Float]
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
    let positionTable = try weights.tensor("text_model.embeddings.position_embedding.weight")
    positions = try weights.values(of: positionTable)
    length = positionTable.shape[0]
    let runtime = try Runtime.load(environment: environment)
    let graphs = try TransformerLayers.layers(of: "text_model", in: weights).map { [weights, length, table] name in
      let graph = IRGraph(weights: weights, takesWeights: true)
      let input = Tokens(values: graph.input(shape: [1, length, table.shape[1]]), count: length)
      return (
        graph: graph, output: try TransformerLayers(graph: graph, headCount: model.headCount).encoded(input, by: name)
      )
    }
    guard let first = graphs.first else { throw Problem("\(folder / model.weights.name) has no layers for text") }
    layerWeights = graphs.map(\.graph.weightInputs)
    layer = try CompiledGraph(
      first.graph, output: first.output.values, streams: 1, threads: threads, isExact: true, runtime: runtime)

    let graph = IRGraph(weights: weights)
    let layers = TransformerLayers(graph: graph, headCount: model.headCount)
    let last = try layers.normalized(graph.input(shape: [1, 1, table.shape[1]]), by: "text_model.final_layer_norm")
    head = try CompiledGraph(
      graph, output: layers.linear(last, by: "text_model.head"), streams: 1, threads: 1, isExact: true, runtime: runtime
    )
  }

  /// Returns a text's vector. Blocks.
  package func embed(_ text: String) throws -> SceneVector {
    let rows = try tokens(of: text).flatMap { try weights.values(of: table.rows($0..<$0 + 1)) }
    let encoded = try layerWeights.reduce(zip(rows, positions).map(+)) { try layer.run($0, with: $1) }
    return SceneVector(normalizing: try head.run(encoded.suffix(table.shape[1])))
  }

  /// Returns the tokens in lower case and padded to full length, as in the model's training. Tokens that do not fit are
  /// left out.
  package func tokens(of text: String) -> [Int] {
    let ids = tokenizer.ids(of: text.lowercased(), limit: length - 1) + [Self.endOfText]
    return ids + repeatElement(Self.padding, count: length - ids.count)
  }
}
