import Basics
import Foundation
import Inference

struct YuNet: FaceDetector {
  private let network: Network

  init(onnx: [UInt8], runtime: Runtime) {
    let input = Network.Input(name: "input", side: nil, isBatched: false, wantsBGR: true)
    network = Network(onnx: onnx, input: input, runtime: runtime)
  }

  func detect(in picture: Bitmap, minimumScore: Float) throws -> [Detection] {
    // The model needs multiples of 32. Each new shape costs the runtime as much as a large search, so those have fewer.
    let step = picture.size.longSide > 768 ? 64 : 32
    let padded = PixelSize(
      width: (picture.width + step - 1) / step * step, height: (picture.height + step - 1) / step * step)
    let candidates = try network.run([picture.placed(on: padded)]) { outputs in
      try [8, 16, 32].flatMap { stride in
        let cell = Point(Double(stride) / Double(picture.width), Double(stride) / Double(picture.height))
        return try decode(
          outputs, stride: stride, columns: padded.width / stride, cell: cell, minimumScore: minimumScore)
      }
    }
    return candidates.withoutOverlaps()
  }

  /// `cell` is the size of one cell of this stride's grid, as a fraction of the picture.
  private func decode(_ outputs: Network.Outputs, stride: Int, columns: Int, cell: Point, minimumScore: Float) throws
    -> [Detection]
  {
    let classes = try outputs["cls_\(stride)"]
    let objects = try outputs["obj_\(stride)"]
    let boxes = try outputs["bbox_\(stride)"]
    let points = try outputs["kps_\(stride)"]
    var found: [Detection] = []
    for index in classes.indices where classes[index] * objects[index] >= minimumScore * minimumScore {
      let corner = Point(Double(index % columns), Double(index / columns))
      func position(_ values: UnsafeBufferPointer<Float>, _ offset: Int) -> Point {
        (corner + Point(Double(values[offset]), Double(values[offset + 1]))) * cell
      }
      let centre = position(boxes, index * 4)
      let size = Point(exp(Double(boxes[index * 4 + 2])), exp(Double(boxes[index * 4 + 3]))) * cell
      found.append(
        Detection(
          box: Box(midX: centre.x, midY: centre.y, width: size.x, height: size.y),
          landmarks: (0..<5).map { position(points, index * 10 + $0 * 2) },
          score: min(1, (classes[index] * objects[index]).squareRoot())))
    }
    return found
  }
}
