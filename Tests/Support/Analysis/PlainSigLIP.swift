import Basics
import Foundation

/// SigLIP's arithmetic written out in loops, to check the graph against. It shares no code with the product.
package struct PlainSigLIP {
  private typealias Row = [Double]

  private let model: TinySceneModel

  package init(_ model: TinySceneModel) { self.model = model }

  package func vector(of picture: Bitmap) -> [Double] {
    let side = TinySceneModel.patchSide
    var tokens: [Row] = []
    for top in stride(from: 0, to: picture.height, by: side) {
      for left in stride(from: 0, to: picture.width, by: side) {
        var patch: Row = []
        for colour in 0..<3 {
          for y in top..<top + side {
            for x in left..<left + side {
              let place: Int = y * picture.width + x
              patch.append(Double(picture.pixels[place * 3 + colour]) / 127.5 - 1)
            }
          }
        }
        tokens.append(linear(patch, "vision_model.embeddings.patch_embedding"))
      }
    }
    let encoded = encode(tokens, "vision_model").map { norm($0, "vision_model.post_layernorm") }
    let head = "vision_model.head"
    func projections(_ row: Row) -> [Row] {
      linear(row, weight: "\(head).attention.in_proj_weight", bias: "\(head).attention.in_proj_bias").chunks(
        of: row.count)
    }
    let projected = encoded.map(projections)
    let attended = attend(
      projections(values("\(head).probe"))[0], keys: projected.map { $0[1] }, values: projected.map { $0[2] })
    let pooled = linear(attended, "\(head).attention.out_proj")
    return unit(sum(pooled, perceptron(norm(pooled, "\(head).layernorm"), "\(head).mlp")))
  }

  package func vector(ofTokens ids: [Int]) -> [Double] {
    let table = rows("text_model.embeddings.token_embedding.weight")
    let last = encode(ids.map { table[$0] }, "text_model")[ids.count - 1]
    return unit(linear(norm(last, "text_model.final_layer_norm"), "text_model.head"))
  }

  private func encode(_ tokens: [Row], _ tower: String) -> [Row] {
    var state = zip(tokens, rows("\(tower).embeddings.position_embedding.weight")).map(sum)
    for layer in (0..<TinySceneModel.layerCount).map({ "\(tower).encoder.layers.\($0)" }) {
      let normed = state.map { norm($0, "\(layer).layer_norm1") }
      let keys = normed.map { linear($0, "\(layer).self_attn.k_proj") }
      let values = normed.map { linear($0, "\(layer).self_attn.v_proj") }
      let attended = normed.map { attend(linear($0, "\(layer).self_attn.q_proj"), keys: keys, values: values) }
      state = zip(state, attended).map { sum($0, linear($1, "\(layer).self_attn.out_proj")) }
      state = state.map { sum($0, perceptron(norm($0, "\(layer).layer_norm2"), "\(layer).mlp")) }
    }
    return state
  }

  private func attend(_ query: Row, keys: [Row], values: [Row]) -> Row {
    let size = query.count / TinySceneModel.headCount
    return Array(query.indices).chunks(of: size).flatMap { head in
      let weights = keys.map { key in exp(dot(head.map { query[$0] }, head.map { key[$0] }) / Double(size).squareRoot())
      }
      return head.map { feature in dot(weights, values.map { $0[feature] }) / weights.reduce(0, +) }
    }
  }

  private func perceptron(_ row: Row, _ name: String) -> Row {
    func gelu(_ value: Double) -> Double {
      let inner: Double = (2 / Double.pi).squareRoot() * (value + 0.044715 * pow(value, 3))
      return value * (1 + tanh(inner)) / 2
    }
    return linear(linear(row, "\(name).fc1").map(gelu), "\(name).fc2")
  }

  private func norm(_ row: Row, _ name: String) -> Row {
    let mean = row.reduce(0, +) / Double(row.count)
    let centred = row.map { $0 - mean }
    let deviation = (dot(centred, centred) / Double(row.count) + 1e-6).squareRoot()
    return sum(zip(centred, values("\(name).weight")).map { $0 / deviation * $1 }, values("\(name).bias"))
  }

  private func linear(_ row: Row, _ name: String) -> Row { linear(row, weight: "\(name).weight", bias: "\(name).bias") }

  private func linear(_ row: Row, weight: String, bias: String) -> Row {
    sum(rows(weight).map { dot($0, row) }, values(bias))
  }

  private func values(_ name: String) -> Row { model.tensors[name]?.values.map(Double.init) ?? [] }

  private func rows(_ name: String) -> [Row] {
    values(name).chunks(of: model.tensors[name]?.shape.dropFirst().reduce(1, *) ?? 1)
  }

  private func dot(_ left: Row, _ right: Row) -> Double { zip(left, right).map(*).reduce(0, +) }
  private func sum(_ left: Row, _ right: Row) -> Row { zip(left, right).map(+) }
  private func unit(_ row: Row) -> Row { row.map { $0 / dot(row, row).squareRoot() } }
}
