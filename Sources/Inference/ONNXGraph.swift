import Basics

/// The graph of an ONNX model, which can be rewritten into a form that runs faster.
///
/// Models are rewritten as they are loaded, so users download the publisher's own files, with the publisher's
/// checksums.
package struct ONNXGraph {
  package struct Convolution {
    package let input: String
    package let kernel: ONNXTensor<Float>
    package let bias: ONNXTensor<Float>

    package init(input: String, kernel: ONNXTensor<Float>, bias: ONNXTensor<Float>) {
      self.input = input
      self.kernel = kernel
      self.bias = bias
    }
  }

  /// The field numbers in onnx.proto of a model, of a graph, and of a graph's input or output.
  private enum Key {
    static let graph = 7

    static let node = 1
    static let initializer = 5
    static let input = 11
    static let output = 12
    static let valueInfo = 13

    static let name = 1
  }

  private let model: Protobuf
  private let graph: Protobuf
  /// The nodes in topological order: each comes after those that it takes its inputs from.
  private var nodes: [ONNXNode]
  private var tensors: [String: Protobuf] = [:]

  /// Parses a model, and converts its block-quantized kernels to plain floats.
  package init(onnx: [UInt8]) throws {
    model = try Protobuf(onnx[...])
    graph = try Protobuf(model[bytes: Key.graph].first ?? [])
    nodes = try graph[bytes: Key.node].map(ONNXNode.init)
    for tensor in try graph[bytes: Key.initializer].map(Protobuf.init) {
      tensors[tensor[texts: TensorKey.name].joined()] = tensor
    }
    let packings = Dictionary(grouping: nodes.filter { $0.operation == "DequantizeLinear" }, by: \.output)
    for reshape in nodes where reshape.operation == "Reshape" {
      if let packing = packings[reshape.inputs[0]]?.first { try unpack(packing, shapedBy: reshape) }
    }
  }

  package func tensor<Element>(_ name: String, of type: Element.Type) throws -> ONNXTensor<Element> {
    guard let message = tensors[name] else { throw Problem("the model lacks \(name)") }
    return ONNXTensor(message)
  }

  /// Finds a convolution by the name of its bias. Exporters only number the nodes, but a bias keeps the name of its
  /// layer.
  package func convolution(withBias name: String) throws -> Convolution {
    let inputs = nodes[try index { $0.operation == "Conv" && $0.inputs.last == name }].inputs
    return try Convolution(
      input: inputs[0], kernel: tensor(inputs[1], of: Float.self), bias: tensor(name, of: Float.self))
  }

  /// Adds a convolution that keeps the picture's size. A kernel with one input channel is applied to each channel
  /// separately.
  package mutating func add(_ convolution: Convolution, giving output: String) {
    let shape = convolution.kernel.shape
    let kernel = store(convolution.kernel, as: output + ".kernel")
    let bias = store(convolution.bias, as: output + ".bias")
    let groups = shape[1] == 1 ? shape[0] : 1
    nodes.append(
      ONNXNode(
        "Conv", of: [convolution.input, kernel, bias], giving: output,
        attributes: ["group": [groups], "pads": Array(repeating: shape[2] / 2, count: 4)]))
  }

  /// Returns the model with these outputs, and with only the nodes and weights that lead to them.
  package func onnx(giving outputs: [String]) -> [UInt8] {
    var needed = Set(outputs)
    var kept: [ONNXNode] = []
    for node in nodes.reversed() where needed.contains(node.output) && tensors[node.output] == nil {
      needed.formUnion(node.inputs)
      kept.append(node)
    }
    var graph = graph
    graph[bytes: Key.node] = kept.reversed().map(\.message.encoded)
    graph[bytes: Key.initializer] = needed.sorted().compactMap { tensors[$0]?.encoded }
    graph[bytes: Key.valueInfo] = []
    // Some exporters list the weights as inputs too, after the picture.
    graph[bytes: Key.input] = Array(graph[bytes: Key.input].prefix(1))
    graph[bytes: Key.output] = outputs.map { name in
      var output = Protobuf()
      output[texts: Key.name] = [name]
      return output.encoded
    }
    var model = model
    model[bytes: Key.graph] = [graph.encoded]
    return Array(model.encoded)
  }

  func node(giving output: String) throws -> ONNXNode { nodes[try index { $0.output == output }] }

  mutating func replace(_ node: ONNXNode, with others: [ONNXNode]) throws {
    let position = try index { $0.output == node.output }
    nodes.replaceSubrange(position...position, with: others)
  }

  /// Stores a tensor under a name, and returns that name.
  @discardableResult
  mutating func store(_ tensor: ONNXTensor<some ONNXElement>, as name: String) -> String {
    tensors[name] = tensor.message(named: name)
    return name
  }

  private func index(where isWanted: (ONNXNode) -> Bool) throws -> Int {
    guard let index = nodes.firstIndex(where: isWanted) else { throw Problem("the model lacks one of its layers") }
    return index
  }

  /// Converts a packed kernel to floats. It is a row of bytes, with a scale and a zero point for each block of them.
  private mutating func unpack(_ packing: ONNXNode, shapedBy reshape: ONNXNode) throws {
    let bytes = try tensor(packing.inputs[0], of: Int8.self).values
    let scales = try tensor(packing.inputs[1], of: Float.self).values
    let zeros = try tensor(packing.inputs[2], of: Int8.self).values
    let shape = try tensor(reshape.inputs[1], of: Int64.self).values.map(Int.init)
    var values: [Float] = []
    values.reserveCapacity(bytes.count)
    for (index, block) in bytes.chunks(of: bytes.count / scales.count).enumerated() {
      values += block.map { (Float($0) - Float(zeros[index])) * scales[index] }
    }
    store(ONNXTensor(shape: shape, values: values), as: reshape.output)
  }
}
