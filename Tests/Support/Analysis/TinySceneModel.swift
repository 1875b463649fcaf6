import Basics
import Foundation
import Platform

/// A model of SigLIP's architecture that is small enough to be made for each test. Its weights are seeded noise.
package struct TinySceneModel {
  package static let name = "tiny-siglip"
  package static let headCount = 2
  package static let layerCount = 2
  package static let patchSide = 4
  package static let side = 12
  package static let textLength = 8
  /// The IDs 0 to 2 are the padding, the end and the unknown piece.
  package static let words = [
    "red", "dog", "green", "blue", "floor", "yellow", "giraffe", "a", "the", "on", "ball", "rot", "赤",
  ]
  private static let width = 16
  private static let hiddenWidth = 24

  package private(set) var tensors: [String: (shape: [Int], values: [Float])] = [:]
  private var random: SeededRandom
  private let spread: Float

  package init(seed: Int, spread: Float = 0.4) {
    random = SeededRandom(seed: seed)
    self.spread = spread
    let width = Self.width
    for tower in ["vision_model", "text_model"] {
      for layer in (0..<Self.layerCount).map({ "\(tower).encoder.layers.\($0)" }) {
        addNorm("\(layer).layer_norm1")
        addNorm("\(layer).layer_norm2")
        for part in ["q", "k", "v", "out"] { addLinear("\(layer).self_attn.\(part)_proj", [width, width]) }
        addPerceptron("\(layer).mlp")
      }
    }
    let patchesAcross = Self.side / Self.patchSide
    addLinear("vision_model.embeddings.patch_embedding", [width, 3, Self.patchSide, Self.patchSide])
    add("vision_model.embeddings.position_embedding.weight", [patchesAcross * patchesAcross, width])
    addNorm("vision_model.post_layernorm")
    add("vision_model.head.probe", [1, 1, width])
    add("vision_model.head.attention.in_proj_weight", [3 * width, width])
    add("vision_model.head.attention.in_proj_bias", [3 * width])
    addLinear("vision_model.head.attention.out_proj", [width, width])
    addNorm("vision_model.head.layernorm")
    addPerceptron("vision_model.head.mlp")
    add("text_model.embeddings.token_embedding.weight", [Self.words.count + 3, width])
    add("text_model.embeddings.position_embedding.weight", [Self.textLength, width])
    addNorm("text_model.final_layer_norm")
    addLinear("text_model.head", [width, width])
  }

  /// One that knows colours, so that a test can tell what a search must find. To it a dog is red and a floor is blue,
  /// and nothing looks like a giraffe.
  package static var knowingColours: TinySceneModel {
    var model = TinySceneModel(seed: 1, spread: 0.0001)
    // Each meaning takes two features of opposite signs, since a layer norm removes what all features share.
    func features(_ meanings: [Float]) -> [Float] {
      (0..<width).map { (meanings[safe: $0 / 2] ?? 0) * ($0 % 2 == 0 ? 1 : -1) }
    }
    let colours: [[Float]] = [[2, -1, -1], [-1, 2, -1], [-1, -1, 2]]
    let meanings: [String: [Float]] = [
      "red": colours[0], "rot": colours[0], "赤": colours[0], "dog": colours[0], "green": colours[1],
      "blue": colours[2], "floor": colours[2], "yellow": [1, 1, -2], "giraffe": [0, 0, 0, 2],
    ]
    // What has no meaning still needs a direction, or a layer norm would blow its noise up.
    let blank = features([0, 0, 0, 0, 0.1])
    let tokens = [blank, blank, blank] + words.map { meanings[$0].map(features) ?? blank }
    model.change("text_model.embeddings.token_embedding.weight") { tokens[$0 / width][$0 % width] }
    let area = patchSide * patchSide
    model.change("vision_model.embeddings.patch_embedding.weight") { features(colours[$0 / area % 3])[$0 / area / 3] }
    model.change("vision_model.embeddings.patch_embedding.bias") { features([0, 0, 0, 0, 0, 6])[$0] }
    // With queries and keys near zero, attention takes the mean of all tokens.
    let attention = "text_model.encoder.layers.0.self_attn"
    for name in [
      "\(attention).v_proj", "\(attention).out_proj", "text_model.head", "vision_model.head.attention.out_proj",
    ] {
      model.change("\(name).weight") { $0 / width == $0 % width ? 1 : 0 }
    }
    model.change("vision_model.head.attention.in_proj_weight") { $0 / width == 2 * width + $0 % width ? 1 : 0 }
    return model
  }

  /// Writes its two files into a folder of its name, and returns the JSON that describes it.
  package func write(into models: BytePath) throws -> String {
    func written(_ name: String, _ bytes: [UInt8]) throws -> [String: Any] {
      try (models / Self.name / name).write(bytes)
      return [
        "repository": "tests/tiny", "revision": "0abc", "name": name, "size": bytes.count, "checksum": sha256(bytes),
      ]
    }
    let description: [String: Any] = [
      "name": Self.name, "title": "a tiny model", "licence": "MIT", "headCount": Self.headCount,
      "weights": try written("model.safetensors", safetensors()),
      "tokenizer": try written("tokenizer.model", Self.tokenizer),
    ]
    return String(decoding: try JSONSerialization.data(withJSONObject: description), as: UTF8.self)
  }

  private mutating func add(_ name: String, _ shape: [Int], around centre: Float = 0) {
    let values = (0..<shape.reduce(1, *)).map { _ in centre + .random(in: -spread...spread, using: &random) }
    tensors[name] = (shape, values)
  }

  private mutating func addLinear(_ name: String, _ shape: [Int]) {
    add("\(name).weight", shape)
    add("\(name).bias", [shape[0]])
  }

  private mutating func addNorm(_ name: String) {
    add("\(name).weight", [Self.width], around: 1)
    add("\(name).bias", [Self.width])
  }

  private mutating func addPerceptron(_ name: String) {
    addLinear("\(name).fc1", [Self.hiddenWidth, Self.width])
    addLinear("\(name).fc2", [Self.width, Self.hiddenWidth])
  }

  package mutating func change(_ name: String, to value: (Int) -> Float) {
    tensors[name] = tensors[name].map { ($0.shape, $0.values.indices.map(value)) }
  }

  private func safetensors() throws -> [UInt8] {
    var header: [String: Any] = ["__metadata__": ["format": "pt"]]
    var data: [UInt8] = []
    for (name, tensor) in tensors.sorted(on: \.key) {
      let start = data.count
      tensor.values.withUnsafeBytes { data += $0 }
      header[name] = ["dtype": "F32", "shape": tensor.shape, "data_offsets": [start, data.count]]
    }
    var text = [UInt8](try JSONSerialization.data(withJSONObject: header, options: .sortedKeys))
    text += repeatElement(UInt8(ascii: " "), count: -text.count & 7)
    return withUnsafeBytes(of: UInt64(text.count).littleEndian, Array.init) + text + data
  }

  /// In the wire format of SentencePiece's ModelProto, as a model of whole words.
  private static var tokenizer: [UInt8] {
    func field(_ number: UInt8, _ bytes: [UInt8]) -> [UInt8] { [number << 3 | 2, UInt8(bytes.count)] + bytes }
    func piece(_ text: String, type: UInt8) -> [UInt8] { field(1, field(1, Array(text.utf8)) + [3 << 3, type]) }
    let special = piece("<pad>", type: 3) + piece("<eos>", type: 3) + piece("<unk>", type: 2)
    let wordModel = field(2, [3 << 3, 3])
    return special + words.flatMap { piece("▁" + $0, type: 1) } + wordModel
  }
}
