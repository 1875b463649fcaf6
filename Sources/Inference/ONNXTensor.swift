/// A tensor that is stored in an ONNX model.
package struct ONNXTensor<Element: ONNXElement> {
  package let shape: [Int]
  package let values: [Element]

  package init(shape: [Int], values: [Element]) {
    self.shape = shape
    self.values = values
  }

  /// Concatenates tensors along the first axis.
  package init(joining parts: [ONNXTensor]) {
    shape = [parts.map { $0.shape[0] }.reduce(0, +)] + parts[0].shape.dropFirst()
    values = parts.flatMap(\.values)
  }

  init(_ message: Protobuf) {
    // A packed list of floats has the same bytes as raw data.
    let data = (message[bytes: TensorKey.rawData] + message[bytes: TensorKey.floatData]).first ?? []
    shape = message[numbers: TensorKey.shape]
    values = [Element](unsafeUninitializedCapacity: data.count / MemoryLayout<Element>.size) { buffer, count in
      count = data.count / MemoryLayout<Element>.size
      data.withUnsafeBytes(UnsafeMutableRawBufferPointer(buffer).copyMemory)
    }
  }

  func message(named name: String) -> Protobuf {
    var message = Protobuf()
    message[texts: TensorKey.name] = [name]
    message[numbers: TensorKey.shape] = shape
    message[numbers: TensorKey.elementType] = [Element.onnxType]
    message[bytes: TensorKey.rawData] = [values.withUnsafeBytes(ArraySlice.init)]
    return message
  }
}

/// The field numbers in onnx.proto of a tensor.
enum TensorKey {
  static let shape = 1
  static let elementType = 2
  static let floatData = 4
  static let name = 8
  static let rawData = 9
}

package protocol ONNXElement: BitwiseCopyable {
  static var onnxType: Int { get }
}

extension Float: ONNXElement { package static let onnxType = 1 }
extension UInt8: ONNXElement { package static let onnxType = 2 }
extension Int8: ONNXElement { package static let onnxType = 3 }
extension Int64: ONNXElement { package static let onnxType = 7 }
