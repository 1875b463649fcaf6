import Foundation
import Inference

/// YuNet's output for each cell of one grid. Positions and sizes are in cells, measured from the cell's corner.
///
/// The published model has four heads for each grid, with 1, 1, 4 and 10 channels, which is too few for the processor's
/// vector instructions. Joined into one head of 16 channels they give the same numbers faster, and the model compiles
/// in a third of the time.
package struct YuNetHeads {
  package static let strides = [8, 16, 32]
  private static let parts = ["cls", "obj", "bbox", "kps"]
  private static let channelCount = 16

  package let cellCount: Int
  private let channels: UnsafeBufferPointer<Float>

  package init(_ channels: UnsafeBufferPointer<Float>) {
    self.channels = channels
    cellCount = channels.count / Self.channelCount
  }

  package static func name(ofStride stride: Int) -> String { "heads_\(stride)" }

  /// Rewrites the model so that it has one output for each stride.
  package static func joined(in onnx: [UInt8]) throws -> [UInt8] {
    var graph = try ONNXGraph(onnx: onnx)
    for (level, stride) in strides.enumerated() {
      let mixed = "mixed_\(stride)"
      graph.add(try join("\(level).conv1", in: graph), giving: mixed)
      graph.add(try join("\(level).conv2", in: graph, input: mixed), giving: name(ofStride: stride))
    }
    return graph.onnx(giving: strides.map(name))
  }

  private static func join(_ layer: String, in graph: ONNXGraph, input: String? = nil) throws -> ONNXGraph.Convolution {
    let heads = try parts.map { try graph.convolution(withBias: "bbox_head.multi_level_\($0).\(layer).bias") }
    return ONNXGraph.Convolution(
      input: input ?? heads[0].input, kernel: .init(joining: heads.map(\.kernel)),
      bias: .init(joining: heads.map(\.bias)))
  }

  /// Returns the geometric mean of two probabilities: that the cell holds a face, and that it holds any object.
  package func score(at cell: Int) -> Float {
    1 / ((1 + exp(-channels[cell])) * (1 + exp(-channels[cellCount + cell]))).squareRoot()
  }

  package func centre(at cell: Int) -> SIMD2<Double> { pair(from: 2, at: cell) }

  package func size(at cell: Int) -> SIMD2<Double> {
    let logarithms = pair(from: 4, at: cell)
    return Point(exp(logarithms.x), exp(logarithms.y))
  }

  package func landmarks(at cell: Int) -> [SIMD2<Double>] { (0..<5).map { pair(from: 6 + 2 * $0, at: cell) } }

  private func pair(from channel: Int, at cell: Int) -> Point {
    Point(Double(channels[channel * cellCount + cell]), Double(channels[(channel + 1) * cellCount + cell]))
  }
}
