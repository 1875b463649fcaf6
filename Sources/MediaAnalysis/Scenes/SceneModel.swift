import Basics
import Inference
import Platform

/// A model with SigLIP's architecture. It gives similar vectors to a picture and to a text that describes it.
package struct SceneModel: Codable, Sendable {
  /// The name of the model's folder. It is stored with the vectors, and vectors from models with different names are
  /// never compared.
  package let name: String
  package let title: String
  package let licence: String
  package let weights: ModelFile
  package let tokenizer: ModelFile
  /// The number of attention heads, which is the only dimension that the tensors' shapes do not reveal.
  let headCount: Int
  /// How many of a picture's tokens each layer merges into others. Without it, none are merged.
  package var merges: [Int]?
  /// Whether pictures may be computed in 16 bits, on processors that are faster so.
  var toleratesBF16: Bool?

  package var files: [ModelFile] { [tokenizer, weights] }

  package static let standard = SceneModel(
    name: "siglip2-base-patch16-224", title: "Google's SigLIP 2", licence: "Apache-2.0",
    weights: published(
      "model.safetensors", size: 1_500_800_904,
      checksum: "612923381c76ec5a9bed335d1c48827e3f2e506ac31b044b63b2031fadee6a0b"),
    tokenizer: published(
      "tokenizer.model", size: 4_241_003, checksum: "61a7b147390c64585d6c3543dd6fc636906c9af3865a5548f27f31aee1d4c8e2"),
    // Merging costs least in the middle layers. These numbers leave 64% of the products.
    headCount: 12, merges: [0, 0, 0, 24, 24, 24, 24, 18, 10, 6],
    // In 16 bits its vectors keep a cosine of 0.9998.
    toleratesBF16: true)

  private static func published(_ name: String, size: Int, checksum: String) -> ModelFile {
    ModelFile(
      repository: "google/siglip2-base-patch16-224", revision: "75de2d55ec2d0b4efc50b3e9ad70dba96a7b2fa2", name: name,
      size: size, checksum: checksum)
  }

  /// Throws unless the folder holds exactly these files. It reads all of them. Blocks.
  package func check(in folder: BytePath, cancellation: Cancellation) throws {
    for file in files { try file.check(in: folder, cancellation: cancellation) }
  }

  /// Throws unless the runtime can run a model of this kind. Blocks.
  package static func checkRuntime(environment: Environment) throws {
    let library = try Runtime.load(environment: environment).library
    // A runtime that the system's loader found is assumed to come with its front ends.
    guard library.isAbsolute else { return }
    let frontEnd = "libopenvino_ir_frontend.so"
    guard try !FileSystem.list(library.parent).contains(where: { $0.name.bytes.starts(with: frontEnd.utf8) }) else {
      return
    }
    throw Problem("the OpenVINO runtime in \(library.parent) lacks \(frontEnd)")
  }
}
