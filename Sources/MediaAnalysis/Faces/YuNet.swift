import Basics
import Inference

/// The YuNet face detector from OpenCV's model zoo.
struct YuNet: FaceDetector {
  private let network: Network

  init(onnx: [UInt8], runtime: Runtime, cache: NetworkCache?) {
    let input = Network.Input(name: "input", side: nil, isBatched: false, wantsBGR: true)
    network = Network(onnx: onnx, rewrite: YuNetHeads.joined, input: input, runtime: runtime, cache: cache)
  }

  func detect(in picture: Bitmap, minimumScore: Float) throws -> [Detection] {
    // The model needs a width and a height that are multiples of 32.
    let padded = PixelSize(width: (picture.width + 31) / 32 * 32, height: (picture.height + 31) / 32 * 32)
    let candidates = try network.run([picture.placed(on: padded)]) { outputs in
      try YuNetHeads.strides.flatMap { stride in
        let cell = Point(repeating: Double(stride)) / Point(picture.size)
        let heads = YuNetHeads(try outputs[YuNetHeads.name(ofStride: stride)])
        return decode(heads, columns: padded.width / stride, cell: cell, minimumScore: minimumScore)
      }
    }
    return candidates.withoutOverlaps()
  }

  /// Reads the faces from one grid. `cell` is the size of one of its cells, as a fraction of the picture.
  private func decode(_ heads: YuNetHeads, columns: Int, cell: Point, minimumScore: Float) -> [Detection] {
    (0..<heads.cellCount).compactMap { index in
      let score = heads.score(at: index)
      guard score >= minimumScore else { return nil }
      let corner = Point(Double(index % columns), Double(index / columns))
      let centre = (corner + heads.centre(at: index)) * cell
      let size = heads.size(at: index) * cell
      return Detection(
        box: Box(midX: centre.x, midY: centre.y, width: size.x, height: size.y),
        landmarks: heads.landmarks(at: index).map { (corner + $0) * cell }, score: score)
    }
  }
}
