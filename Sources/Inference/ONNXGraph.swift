import Basics

/// The graph of an ONNX model, opened so that it can be given a form that runs faster.
package struct ONNXGraph {
  package struct Weights {
    package var shape: [Int]
    package var values: [Float]

    /// One after the other along the first axis.
    package init(joining parts: [Weights]) {
      shape = [parts.map { $0.shape[0] }.reduce(0, +)] + parts[0].shape.dropFirst()
      values = parts.flatMap(\.values)
    }

    fileprivate init(shape: [Int], values: [Float]) {
      self.shape = shape
      self.values = values
    }
  }

  package struct Convolution {
    package let input: String
    package let kernel: Weights
    package let bias: Weights

    package init(input: String, kernel: Weights, bias: Weights) {
      self.input = input
      self.kernel = kernel
      self.bias = bias
    }
  }

  /// The numbers of the fields in onnx.proto: of a model, a graph, a node, a tensor and an attribute.
  private enum Key {
    static let graph = 7

    static let node = 1
    static let initializer = 5
    static let graphOutput = 12
    static let valueInfo = 13

    static let input = 1
    static let output = 2
    static let operation = 4
    static let attribute = 5

    static let shape = 1
    static let elementType = 2
    static let tensorName = 8
    static let rawData = 9

    static let name = 1
    static let integer = 3
    static let integers = 8
    static let attributeType = 20
  }

  private static let floatElements = 1
  private static let integerAttribute = 2
  private static let integersAttribute = 7

  private let model: Protobuf
  private let graph: Protobuf
  private var nodes: [Protobuf]
  private var tensors: [String: Protobuf] = [:]

  /// Weights that are quantized in blocks become plain floats.
  package init(onnx: [UInt8]) throws {
    model = try Protobuf(onnx[...])
    graph = try Protobuf(model[bytes: Key.graph].first ?? [])
    nodes = try graph[bytes: Key.node].map(Protobuf.init)
    for tensor in try graph[bytes: Key.initializer].map(Protobuf.init) {
      tensors[tensor[texts: Key.tensorName].joined()] = tensor
    }
    let packings = nodes(doing: "DequantizeLinear").map { ($0[texts: Key.output].joined(), $0[texts: Key.input]) }
    let packedParts = Dictionary(packings) { $1 }
    for reshape in nodes(doing: "Reshape") {
      if let parts = packedParts[reshape[texts: Key.input][0]] { try unpack(parts, by: reshape) }
    }
  }

  /// Exporters number the nodes, but leave a bias the name of its layer.
  package func convolution(withBias name: String) throws -> Convolution {
    guard let inputs = nodes(doing: "Conv").map({ $0[texts: Key.input] }).first(where: { $0.last == name }) else {
      throw Problem("the model has no layer with \(name)")
    }
    return try Convolution(input: inputs[0], kernel: weights(inputs[1]), bias: weights(name))
  }

  /// It keeps the picture's size. A kernel with one input channel is applied to each channel alone.
  package mutating func add(_ convolution: Convolution, giving output: String) {
    let shape = convolution.kernel.shape
    store(convolution.kernel, as: output + ".kernel")
    store(convolution.bias, as: output + ".bias")
    var group = Protobuf()
    group[texts: Key.name] = ["group"]
    group[numbers: Key.attributeType] = [Self.integerAttribute]
    group[numbers: Key.integer] = [shape[1] == 1 ? shape[0] : 1]
    var padding = Protobuf()
    padding[texts: Key.name] = ["pads"]
    padding[numbers: Key.attributeType] = [Self.integersAttribute]
    padding[numbers: Key.integers] = Array(repeating: shape[2] / 2, count: 4)
    var node = Protobuf()
    node[texts: Key.operation] = ["Conv"]
    node[texts: Key.input] = [convolution.input, output + ".kernel", output + ".bias"]
    node[texts: Key.output] = [output]
    node[bytes: Key.attribute] = [group.encoded, padding.encoded]
    nodes.append(node)
  }

  /// The model with these outputs, and with only the nodes and weights that lead to them.
  package func onnx(giving outputs: [String]) -> [UInt8] {
    var needed = Set(outputs)
    var kept: [Protobuf] = []
    for node in nodes.reversed()
    where node[texts: Key.output].contains(where: { needed.contains($0) && tensors[$0] == nil }) {
      needed.formUnion(node[texts: Key.input])
      kept.append(node)
    }
    var graph = graph
    graph[bytes: Key.node] = kept.reversed().map(\.encoded)
    graph[bytes: Key.initializer] = needed.sorted().compactMap { tensors[$0]?.encoded }
    graph[bytes: Key.valueInfo] = []
    graph[bytes: Key.graphOutput] = outputs.map { name in
      var output = Protobuf()
      output[texts: Key.name] = [name]
      return output.encoded
    }
    var model = model
    model[bytes: Key.graph] = [graph.encoded]
    return Array(model.encoded)
  }

  private func nodes(doing operation: String) -> [Protobuf] { nodes.filter { $0[texts: Key.operation] == [operation] } }

  /// Packed weights are bytes with a scale and a zero for each block, which a `Reshape` then gives their shape.
  private mutating func unpack(_ parts: [String], by reshape: Protobuf) throws {
    let bytes = try elements(of: parts[0], as: Int8.self)
    let scales = try elements(of: parts[1], as: Float.self)
    let zeros = try elements(of: parts[2], as: Int8.self)
    let blockSize = bytes.count / scales.count
    let values = bytes.indices.map { (Float(bytes[$0]) - Float(zeros[$0 / blockSize])) * scales[$0 / blockSize] }
    let shape = try elements(of: reshape[texts: Key.input][1], as: Int64.self).map(Int.init)
    store(Weights(shape: shape, values: values), as: reshape[texts: Key.output][0])
  }

  private func weights(_ name: String) throws -> Weights {
    Weights(shape: tensors[name]?[numbers: Key.shape] ?? [], values: try elements(of: name, as: Float.self))
  }

  private func elements<Element: BitwiseCopyable>(of name: String, as type: Element.Type) throws -> [Element] {
    guard let data = tensors[name]?[bytes: Key.rawData].first else { throw Problem("the model lacks \(name)") }
    return data.withUnsafeBytes { bytes in
      stride(from: 0, to: bytes.count, by: MemoryLayout<Element>.size).map {
        bytes.loadUnaligned(fromByteOffset: $0, as: type)
      }
    }
  }

  private mutating func store(_ weights: Weights, as name: String) {
    var tensor = Protobuf()
    tensor[texts: Key.tensorName] = [name]
    tensor[numbers: Key.shape] = weights.shape
    tensor[numbers: Key.elementType] = [Self.floatElements]
    tensor[bytes: Key.rawData] = [weights.values.withUnsafeBytes(ArraySlice.init)]
    tensors[name] = tensor
  }
}
