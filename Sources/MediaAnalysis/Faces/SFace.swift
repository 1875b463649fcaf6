import Basics
import Inference

/// The SFace embedder from OpenCV's model zoo.
struct SFace: FaceEmbedder {
  private static let side = 112
  private static let template = [
    Point(38.2946, 51.6963), Point(73.5318, 51.5014), Point(56.0252, 71.7366), Point(41.5493, 92.3655),
    Point(70.7299, 92.2041),
  ]
  private let network: Network

  init(onnx: [UInt8], runtime: Runtime, cache: NetworkCache?) {
    let input = Network.Input(name: "data", side: Self.side, isBatched: true, wantsBGR: false)
    // Integer arithmetic has been measured only on x86-64.
    #if arch(x86_64)
      let rewrite: Network.Rewrite? = SFaceIntegers.model
    #else
      let rewrite: Network.Rewrite? = nil
    #endif
    network = Network(onnx: onnx, rewrite: rewrite, input: input, runtime: runtime, cache: cache)
  }

  func align(_ detection: Detection, in picture: any PixelSource) throws -> Bitmap {
    let landmarks = detection.landmarks.map { $0 * Point(picture.size) }
    return try Alignment(from: Self.template, to: landmarks).cut(fromPartOf: picture, side: Self.side)
  }

  func embed(_ aligned: [Bitmap]) throws -> [FaceVector] {
    // A batch shares one pass through the last layer's 25 MB of weights. Batches above four take more memory, and are
    // no faster.
    try aligned.chunks(of: 4).flatMap { batch in
      try network.run(batch) { outputs in
        try Array(outputs["fc1"]).chunks(of: FaceVector.length).map(FaceVector.init(normalizing:))
      }
    }
  }
}
