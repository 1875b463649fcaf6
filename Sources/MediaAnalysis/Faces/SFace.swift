import Basics
import Inference

struct SFace: FaceEmbedder {
  private static let side = 112
  private static let template = [
    Point(38.2946, 51.6963), Point(73.5318, 51.5014), Point(56.0252, 71.7366), Point(41.5493, 92.3655),
    Point(70.7299, 92.2041),
  ]
  private let network: Network

  init(onnx: [UInt8], runtime: Runtime) {
    let input = Network.Input(name: "data", side: Self.side, isBatched: true, wantsBGR: false)
    network = Network(onnx: onnx, input: input, runtime: runtime)
  }

  func align(_ detection: Detection, in picture: any PixelSource) throws -> Bitmap {
    let landmarks = detection.landmarks.map { $0 * Point(picture.size) }
    return try Alignment(from: Self.template, to: landmarks).cut(fromPartOf: picture, side: Self.side)
  }

  func embed(_ aligned: [Bitmap]) throws -> [FaceVector] {
    // The runtime keeps buffers for each size of batch, and larger ones are hardly quicker.
    try aligned.chunks(of: 2).flatMap { batch in
      try network.run(batch) { outputs in
        try Array(outputs["fc1"]).chunks(of: FaceVector.length).map(FaceVector.init(normalizing:))
      }
    }
  }
}
