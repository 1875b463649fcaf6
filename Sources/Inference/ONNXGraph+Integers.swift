extension ONNXGraph {
  /// Quantizes a 1×1 convolution without a bias to eight bits. Each input channel gets its own scale, and a value
  /// outside its range is clipped.
  /// - Parameter output: The name of the convolution's output.
  /// - Parameter ranges: The range of each input channel, which must include zero.
  package mutating func useIntegers(giving output: String, inputRanges ranges: [ClosedRange<Float>]) throws {
    let original = try node(giving: output)
    let kernel = try tensor(original.inputs[1], of: Float.self)
    let steps = ranges.map { max($0.upperBound - $0.lowerBound, 1e-6) / 255 }
    let zeros = zip(ranges, steps).map { (-$0.lowerBound / $1).rounded() }
    let rows = kernel.values.chunks(of: ranges.count).map { IntegerRow($0, inputSteps: steps, inputZeros: zeros) }

    func name(_ part: String) -> String { "\(output).\(part)" }
    let ofInputs = [ranges.count, 1, 1]
    let gains = store(ONNXTensor(shape: ofInputs, values: steps.map { 1 / $0 }), as: name("gains"))
    let shifts = store(ONNXTensor(shape: ofInputs, values: zeros), as: name("shifts"))
    let unit = store(ONNXTensor<Float>(shape: [], values: [1]), as: name("unit"))
    let zero = store(ONNXTensor<UInt8>(shape: [], values: [0]), as: name("zero"))
    let weights = store(ONNXTensor(shape: kernel.shape, values: rows.flatMap(\.weights)), as: name("weights"))
    let scales = store(ONNXTensor(shape: [rows.count], values: rows.map(\.scale)), as: name("scales"))
    let bias = store(ONNXTensor(shape: [rows.count], values: rows.map(\.bias)), as: name("bias"))
    // The runtime turns this pattern into one integer convolution, and fuses the scaling steps into the preceding
    // layer.
    try replace(
      original,
      with: [
        ONNXNode("Mul", of: [original.inputs[0], gains], giving: name("scaled")),
        ONNXNode("Add", of: [name("scaled"), shifts], giving: name("shifted")),
        ONNXNode("QuantizeLinear", of: [name("shifted"), unit, zero], giving: name("bytes")),
        ONNXNode("DequantizeLinear", of: [name("bytes"), unit, zero], giving: name("input")),
        ONNXNode("DequantizeLinear", of: [weights, scales], giving: name("kernel"), attributes: ["axis": [0]]),
        ONNXNode("Conv", of: [name("input"), name("kernel"), bias], giving: output),
      ])
  }
}

/// The quantized weights of one output channel, for inputs that are bytes.
private struct IntegerRow {
  let weights: [Int8]
  let scale: Float
  /// The bias that cancels the zero points of the inputs.
  let bias: Float

  init(_ original: [Float], inputSteps: [Float], inputZeros: [Float]) {
    let exact = original.indices.map { original[$0] * inputSteps[$0] }
    // Without VNNI instructions, two neighbouring products are added in 16 bits. So the sum of their weights must fit
    // into a byte too.
    var largest = Float.leastNormalMagnitude
    for index in stride(from: 0, to: exact.count, by: 2) {
      largest = max(largest, abs(exact[index]), abs(exact[index + 1]), abs(exact[index] + exact[index + 1]))
    }
    let scale = largest / 127
    let weights = exact.map { Int8(clamping: Int($0 / scale + ($0 < 0 ? -0.5 : 0.5))) }
    self.scale = scale
    self.weights = weights
    bias = -scale * weights.indices.reduce(0) { $0 + Float(weights[$1]) * inputZeros[$1] }
  }
}
