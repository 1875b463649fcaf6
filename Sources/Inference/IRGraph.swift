import Platform

/// Builds a model in OpenVINO's IR format, which is XML whose constants are byte ranges of a weights file.
///
/// The graph is written at run time over the publisher's safetensors file, so nothing is converted or stored twice. It
/// has one input besides its weights, and one output. No port states a shape, since the runtime infers them.
package final class IRGraph {
  /// The output of a layer.
  package struct Value {
    fileprivate let layer: Int
    fileprivate let port: Int
  }

  static let inputName = "input"
  static let outputName = "output"

  package let weights: Safetensors
  /// The constants that the weights file does not hold, such as shapes, axes and factors. They follow the file in
  /// memory.
  private(set) var appendix: [UInt8] = []
  /// The tensors that are inputs of the graph, if it takes its weights so.
  package private(set) var weightInputs: [Safetensors.Tensor] = []
  private let takesWeights: Bool
  private var layers: [String] = []
  private var edges: [String] = []

  /// - Parameters:
  ///   - weights: The file.
  ///   - takesWeights: Whether its tensors are inputs, for which each run may give others of the same shape. They are
  ///     then not copied, and such a graph can stand for every layer of a model.
  package init(weights: Safetensors, takesWeights: Bool = false) {
    self.weights = weights
    self.takesWeights = takesWeights
  }

  static func nameOfWeightInput(_ index: Int) -> String { "weights\(index)" }

  package func input(shape: [Int]) -> Value { parameter(shape: shape, named: Self.inputName) }

  private func parameter(shape: [Int], named name: String) -> Value {
    layer("Parameter", data: "shape='\(Self.list(shape))' element_type='f32'", named: name)
  }

  package func constant(_ tensor: Safetensors.Tensor) -> Value {
    guard takesWeights else {
      return constant(type: "f32", shape: tensor.shape, offset: tensor.offset, size: tensor.byteCount)
    }
    weightInputs.append(tensor)
    return parameter(shape: tensor.shape, named: Self.nameOfWeightInput(weightInputs.count - 1))
  }

  package func add(_ left: Value, _ right: Value) -> Value { layer("Add", [left, right]) }
  package func multiply(_ left: Value, _ right: Value) -> Value { layer("Multiply", [left, right]) }
  package func divide(_ left: Value, by right: Value) -> Value { layer("Divide", [left, right]) }
  package func logarithm(_ value: Value) -> Value { layer("Log", [value]) }
  package func power(_ value: Value, _ exponent: Float) -> Value { layer("Power", [value, number(exponent)]) }
  package func softmax(_ value: Value) -> Value { layer("SoftMax", set: 8, [value], data: "axis='-1'") }
  package func joined(_ values: [Value], axis: Int) -> Value { layer("Concat", values, data: "axis='\(axis)'") }

  package func mean(_ value: Value, axes: [Int]) -> Value {
    layer("ReduceMean", [value, integers(axes)], data: "keep_dims='false'")
  }

  /// Scales to a length of 1 along the last axis.
  package func unitLength(_ value: Value) -> Value {
    layer("NormalizeL2", [value, integers([-1])], data: "eps='1e-12' eps_mode='add'")
  }

  /// Returns the `count` largest values along the last axis, in descending order, and their indices.
  package func largest(_ count: Int, of value: Value) -> (values: Value, indices: Value) {
    let data = "axis='-1' mode='max' sort='value' index_element_type='i32'"
    let values = layer("TopK", set: 3, [value, scalar(Int64(count), type: "i64")], data: data, outputCount: 2)
    return (values, Value(layer: values.layer, port: values.port + 1))
  }

  /// Returns a matrix with a column for each index. The column has a 1 in the row of that index, and 0 elsewhere.
  package func oneHot(_ indices: Value, rows: Int) -> Value {
    let (one, zero) = (scalar(Float(1), type: "f32"), scalar(Float(0), type: "f32"))
    return layer("OneHot", [indices, scalar(Int64(rows), type: "i64"), one, zero], data: "axis='0'")
  }

  package func product(_ left: Value, _ right: Value) -> Value {
    layer("MatMul", [left, right], data: "transpose_a='false' transpose_b='false'")
  }

  /// Multiplies by a matrix that has one row for each output, as PyTorch stores it.
  package func product(_ value: Value, matrix: Value) -> Value {
    layer("MatMul", [value, matrix], data: "transpose_a='false' transpose_b='true'")
  }

  /// Normalizes to a mean of 0 and a variance of 1 along the last axis.
  package func standardized(_ value: Value, epsilon: Double) -> Value {
    let data = "normalize_variance='true' eps='\(epsilon)' eps_mode='INSIDE_SQRT'"
    return layer("MVN", set: 6, [value, integers([-1])], data: data)
  }

  /// Applies GELU in its tanh form, written with a sigmoid since 1 + tanh(x) = 2 sigmoid(2x). The runtime's own GELU
  /// would be fused into the preceding matrix product, whose kernel then takes a fifth longer.
  package func tanhGELU(_ value: Value) -> Value {
    let slope = 2 * (2 / Float.pi).squareRoot()
    let factor = add(multiply(multiply(value, value), number(slope * 0.044715)), number(slope))
    return multiply(value, layer("Sigmoid", [multiply(value, factor)]))
  }

  /// In `shape`, a 0 keeps the length of its axis, and a -1 stands for whatever length is left.
  package func reshaped(_ value: Value, to shape: [Int]) -> Value {
    layer("Reshape", [value, integers(shape)], data: "special_zero='true'")
  }

  package func transposed(_ value: Value, axes: [Int]) -> Value { layer("Transpose", [value, integers(axes)]) }

  /// Takes these indices along an axis.
  package func gathered(_ value: Value, at indices: Value, axis: Int) -> Value {
    layer("Gather", set: 8, [value, indices, integers([axis])], data: "batch_dims='0'")
  }

  /// The `bias` is added to the scores before their softmax.
  package func attention(queries: Value, keys: Value, values: Value, bias: Value?) -> Value {
    layer(
      "ScaledDotProductAttention", set: 13, [queries, keys, values, bias].compactMap { $0 }, data: "causal='false'")
  }

  /// Finishes the graph, and returns its XML.
  func xml(output: Value) -> String {
    let named = layer("Convert", [output], data: "destination_type='f32'", named: Self.outputName)
    edges.append("<edge from-layer='\(named.layer)' from-port='\(named.port)' to-layer='\(layers.count)' to-port='0'/>")
    layers.append(
      "<layer id='\(layers.count)' name='result' type='Result' version='opset1'><input><port id='0'/></input></layer>")
    return "<net name='graph' version='11'><layers>\(layers.joined())</layers><edges>\(edges.joined())</edges></net>"
  }

  package func integers(_ numbers: some Sequence<Int>) -> Value {
    let wide = numbers.map(Int64.init)
    return appended(wide.withUnsafeBytes(Array.init), type: "i64", shape: [wide.count])
  }

  /// Returns a constant that has this number everywhere.
  package func number(_ number: Float, shape: [Int] = [1]) -> Value {
    appended(Array(repeating: number, count: shape.reduce(1, *)).withUnsafeBytes(Array.init), type: "f32", shape: shape)
  }

  private func scalar(_ number: some BitwiseCopyable, type: String) -> Value {
    appended(withUnsafeBytes(of: number, Array.init), type: type, shape: [])
  }

  private func appended(_ bytes: [UInt8], type: String, shape: [Int]) -> Value {
    while !appendix.count.isMultiple(of: MemoryLayout<Int64>.alignment) { appendix.append(0) }
    let offset = MappedFile.appendixOffset(after: weights.size) + appendix.count
    appendix += bytes
    return constant(type: type, shape: shape, offset: offset, size: bytes.count)
  }

  private func constant(type: String, shape: [Int], offset: Int, size: Int) -> Value {
    layer("Const", data: "element_type='\(type)' shape='\(Self.list(shape))' offset='\(offset)' size='\(size)'")
  }

  /// Adds a layer, and returns its first output.
  private func layer(
    _ type: String, set: Int = 1, _ inputs: [Value] = [], data: String = "", named name: String? = nil,
    outputCount: Int = 1
  ) -> Value {
    let id = layers.count
    for (port, input) in inputs.enumerated() {
      edges.append("<edge from-layer='\(input.layer)' from-port='\(input.port)' to-layer='\(id)' to-port='\(port)'/>")
    }
    let inputPorts = inputs.indices.map { "<port id='\($0)'/>" }.joined()
    let names = name.map { "names='\($0)'" } ?? ""
    let outputPorts = (0..<outputCount).map { "<port id='\(inputs.count + $0)' precision='FP32' \(names)/>" }.joined()
    layers.append(
      "<layer id='\(id)' name='layer\(id)' type='\(type)' version='opset\(set)'><data \(data)/>"
        + "<input>\(inputPorts)</input><output>\(outputPorts)</output></layer>")
    return Value(layer: id, port: inputs.count)
  }

  private static func list(_ numbers: [Int]) -> String { numbers.map(String.init).joined(separator: ",") }
}
