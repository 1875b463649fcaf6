import Platform

/// Builds a model in OpenVINO's IR format, which is XML whose constants are byte ranges of a weights file.
///
/// The graph is written at run time over the publisher's safetensors file, so nothing is converted or stored twice. It
/// has one input and one output. No port states a shape, since the runtime infers them.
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
  private var layers: [String] = []
  private var edges: [String] = []

  package init(weights: Safetensors) { self.weights = weights }

  package func input(shape: [Int]) -> Value {
    layer("Parameter", data: "shape='\(Self.list(shape))' element_type='f32'", named: Self.inputName)
  }

  package func constant(_ tensor: Safetensors.Tensor) -> Value {
    constant(type: "f32", shape: tensor.shape, offset: tensor.offset, size: tensor.byteCount)
  }

  package func add(_ left: Value, _ right: Value) -> Value { layer("Add", [left, right]) }
  package func multiply(_ left: Value, _ right: Value) -> Value { layer("Multiply", [left, right]) }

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

  /// Takes one index along an axis. The axis remains, with a length of 1.
  package func slice(_ value: Value, at index: Int, axis: Int) -> Value {
    layer("Gather", set: 8, [value, integers([index]), integers([axis])], data: "batch_dims='0'")
  }

  package func attention(queries: Value, keys: Value, values: Value) -> Value {
    layer("ScaledDotProductAttention", set: 13, [queries, keys, values], data: "causal='false'")
  }

  /// Finishes the graph, and returns its XML.
  func xml(output: Value) -> String {
    let named = layer("Convert", [output], data: "destination_type='f32'", named: Self.outputName)
    edges.append("<edge from-layer='\(named.layer)' from-port='\(named.port)' to-layer='\(layers.count)' to-port='0'/>")
    layers.append(
      "<layer id='\(layers.count)' name='result' type='Result' version='opset1'><input><port id='0'/></input></layer>")
    return "<net name='graph' version='11'><layers>\(layers.joined())</layers><edges>\(edges.joined())</edges></net>"
  }

  private func integers(_ numbers: [Int]) -> Value {
    appended(numbers.map(Int64.init).withUnsafeBytes(Array.init), type: "i64", count: numbers.count)
  }

  private func number(_ number: Float) -> Value {
    appended(withUnsafeBytes(of: number, Array.init), type: "f32", count: 1)
  }

  private func appended(_ bytes: [UInt8], type: String, count: Int) -> Value {
    while !appendix.count.isMultiple(of: MemoryLayout<Int64>.alignment) { appendix.append(0) }
    let offset = MappedFile.appendixOffset(after: weights.size) + appendix.count
    appendix += bytes
    return constant(type: type, shape: [count], offset: offset, size: bytes.count)
  }

  private func constant(type: String, shape: [Int], offset: Int, size: Int) -> Value {
    layer("Const", data: "element_type='\(type)' shape='\(Self.list(shape))' offset='\(offset)' size='\(size)'")
  }

  private func layer(_ type: String, set: Int = 1, _ inputs: [Value] = [], data: String = "", named name: String? = nil)
    -> Value
  {
    let id = layers.count
    for (port, input) in inputs.enumerated() {
      edges.append("<edge from-layer='\(input.layer)' from-port='\(input.port)' to-layer='\(id)' to-port='\(port)'/>")
    }
    let inputPorts = inputs.indices.map { "<port id='\($0)'/>" }.joined()
    let outputPort = "<port id='\(inputs.count)' precision='FP32' \(name.map { "names='\($0)'" } ?? "")/>"
    layers.append(
      "<layer id='\(id)' name='layer\(id)' type='\(type)' version='opset\(set)'><data \(data)/>"
        + "<input>\(inputPorts)</input><output>\(outputPort)</output></layer>")
    return Value(layer: id, port: inputs.count)
  }

  private static func list(_ numbers: [Int]) -> String { numbers.map(String.init).joined(separator: ",") }
}
