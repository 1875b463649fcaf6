/// One operation of an ONNX graph.
struct ONNXNode {
  /// The field numbers in onnx.proto of a node and of an attribute.
  private enum Key {
    static let input = 1
    static let output = 2
    static let operation = 4
    static let attribute = 5

    static let name = 1
    static let integer = 3
    static let integers = 8
    static let type = 20
  }

  private static let integerType = 2
  private static let integersType = 7

  private(set) var message: Protobuf

  init(_ bytes: ArraySlice<UInt8>) throws { message = try Protobuf(bytes) }

  /// An attribute with one value is written as a number, and one with more as a list.
  init(_ operation: String, of inputs: [String], giving output: String, attributes: KeyValuePairs<String, [Int]> = [:])
  {
    message = Protobuf()
    message[texts: Key.operation] = [operation]
    message[texts: Key.input] = inputs
    message[texts: Key.output] = [output]
    message[bytes: Key.attribute] = attributes.map { name, values in
      var attribute = Protobuf()
      attribute[texts: Key.name] = [name]
      attribute[numbers: Key.type] = [values.count == 1 ? Self.integerType : Self.integersType]
      attribute[numbers: values.count == 1 ? Key.integer : Key.integers] = values
      return attribute.encoded
    }
  }

  var operation: String { message[texts: Key.operation].joined() }
  var inputs: [String] { message[texts: Key.input] }
  var output: String { message[texts: Key.output].first ?? "" }
}
