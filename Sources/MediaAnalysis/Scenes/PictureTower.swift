import Basics
import Inference
import Platform

/// The half of a scene model that looks at pictures. Up to `jobs` threads run it at once, and further ones wait.
///
/// It computes in floats. In eight bits it was no faster on AVX2, and its vectors kept a cosine of only 0.9.
package final class PictureTower: Sendable {
  private let compiled: CompiledGraph
  private let patchSide: Int
  private let patchesAcross: Int

  /// Builds and compiles the model. Blocks.
  package init(_ model: SceneModel, in folder: BytePath, jobs: Int, environment: Environment) throws {
    let graph = IRGraph(weights: try Safetensors(folder / model.weights.name))
    let patchShape = try graph.weights.tensor("vision_model.embeddings.patch_embedding.weight").shape
    let patchCount = try graph.weights.tensor("vision_model.embeddings.position_embedding.weight").shape[0]
    patchSide = patchShape[2]
    patchesAcross = Int(Double(patchCount).squareRoot())
    let layers = TransformerLayers(graph: graph, headCount: model.headCount)
    // The patches do not overlap, so their convolution is a matrix product.
    let patches = graph.input(shape: [1, patchCount, 3 * patchSide * patchSide])
    let tokens = try layers.linear(patches, by: "vision_model.embeddings.patch_embedding")
    let positions = try layers.constant("vision_model.embeddings.position_embedding.weight")
    var encoded = Tokens(values: graph.add(tokens, positions), count: patchCount)
    for (index, layer) in TransformerLayers.layers(of: "vision_model", in: graph.weights).enumerated() {
      encoded = try layers.encoded(encoded, by: layer, merging: model.merges?[safe: index] ?? 0)
    }
    encoded.values = try layers.normalized(encoded.values, by: "vision_model.post_layernorm")
    let streams = min(jobs, Environment.processorCount)
    compiled = try CompiledGraph(
      graph, output: layers.pooled(encoded, by: "vision_model.head"), streams: streams, threads: streams,
      isExact: model.toleratesBF16 != true,
      runtime: Runtime.load(environment: environment))
  }

  /// Returns a picture's vector. The picture is squeezed into a square, as it was in the model's training. Blocks.
  package func embed(_ picture: Bitmap) throws -> SceneVector {
    let square = picture.resampled(to: PixelSize(side: patchSide * patchesAcross))
    return SceneVector(normalizing: try compiled.run(patches(of: square)))
  }

  /// Returns the model's input. Each patch has its three colour planes one after the other, with values from -1 to 1.
  private func patches(of square: Bitmap) -> [Float] {
    var values: [Float] = []
    values.reserveCapacity(square.pixels.count)
    for patch in 0..<patchesAcross * patchesAcross {
      let corner = (patch / patchesAcross * square.width + patch % patchesAcross) * patchSide
      for colour in 0..<3 {
        for pixel in 0..<patchSide * patchSide {
          let index = corner + pixel / patchSide * square.width + pixel % patchSide
          values.append(Float(square.pixels[index * 3 + colour]) / 127.5 - 1)
        }
      }
    }
    return values
  }
}
