import Inference

/// Rewrites SFace to use eight-bit arithmetic in its wide 1×1 layers, where most of its time goes.
///
/// One range for all channels of a layer would cost recall, so each channel has its own. That needs no sample pictures,
/// because the preceding batch normalization gives the channel's mean and spread.
package enum SFaceIntegers {
  /// The layers that are quantized. The first ones would gain little, and their errors would pass through all the
  /// others.
  private static let layers = 4...14
  /// How far a channel's range reaches, in standard deviations. The tails are long, and clipping them does more harm
  /// than coarser steps do.
  private static let reach: Float = 11

  package static func model(from onnx: [UInt8]) throws -> [UInt8] {
    var graph = try ONNXGraph(onnx: onnx)
    for layer in layers {
      func values(_ name: String) throws -> [Float] {
        try graph.tensor("conv_\(layer)_dw_\(name)", of: Float.self).values
      }
      let means = try values("batchnorm_beta")
      let spreads = try values("batchnorm_gamma")
      let slopes = try values("relu_gamma")
      let ranges = means.indices.map { channel in
        let ends = [-reach, reach].map { means[channel] + $0 * spreads[channel] }
        let activated = ends.map { $0 > 0 ? $0 : $0 * slopes[channel] }
        return min(0, activated[0], activated[1])...max(0, activated[0], activated[1])
      }
      try graph.useIntegers(giving: "conv_\(layer)_conv2d", inputRanges: ranges)
    }
    return graph.onnx(giving: ["fc1"])
  }
}
