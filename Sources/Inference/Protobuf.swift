import Basics

/// A message in the wire format of Protocol Buffers, which ONNX files use. Unknown fields are kept as they are.
///
/// Only integers and length-delimited fields are supported, since the messages that we open have no others.
struct Protobuf {
  private enum Value {
    case number(Int)
    case bytes(ArraySlice<UInt8>)
  }

  private var fields: [(key: Int, value: Value)] = []

  init() {}

  init(_ message: ArraySlice<UInt8>) throws {
    var rest = message
    while !rest.isEmpty {
      let tag = Self.takeNumber(from: &rest)
      let number = Self.takeNumber(from: &rest)
      switch tag & 7 {
      case 0: fields.append((tag >> 3, .number(number)))
      case 2 where (0...rest.count).contains(number):
        fields.append((tag >> 3, .bytes(rest.prefix(number))))
        rest = rest.dropFirst(number)
      default: throw Problem("the model is not an ONNX file that can be read")
      }
    }
  }

  subscript(numbers key: Int) -> [Int] {
    get { fields.compactMap { if case (key, .number(let number)) = $0 { number } else { nil } } }
    set { replace(key, with: newValue.map(Value.number)) }
  }

  subscript(bytes key: Int) -> [ArraySlice<UInt8>] {
    get { fields.compactMap { if case (key, .bytes(let bytes)) = $0 { bytes } else { nil } } }
    set { replace(key, with: newValue.map(Value.bytes)) }
  }

  subscript(texts key: Int) -> [String] {
    get { self[bytes: key].map { String(decoding: $0, as: UTF8.self) } }
    set { self[bytes: key] = newValue.map { ArraySlice($0.utf8) } }
  }

  var encoded: ArraySlice<UInt8> {
    var message: ArraySlice<UInt8> = []
    for field in fields {
      switch field.value {
      case .number(let number):
        Self.put(field.key << 3, into: &message)
        Self.put(number, into: &message)
      case .bytes(let bytes):
        Self.put(field.key << 3 | 2, into: &message)
        Self.put(bytes.count, into: &message)
        message += bytes
      }
    }
    return message
  }

  private mutating func replace(_ key: Int, with values: [Value]) {
    fields = fields.filter { $0.key != key } + values.map { (key, $0) }
  }

  /// Reads a varint, which has seven bits in each byte, the lowest first. The eighth bit says that more bytes follow.
  private static func takeNumber(from rest: inout ArraySlice<UInt8>) -> Int {
    var number = 0
    var shift = 0
    while let byte = rest.popFirst() {
      number |= Int(byte & 0x7F) << shift
      shift += 7
      if byte < 0x80 { break }
    }
    return number
  }

  private static func put(_ number: Int, into message: inout ArraySlice<UInt8>) {
    var rest = UInt(bitPattern: number)
    while rest >= 0x80 {
      message.append(UInt8(rest & 0x7F) | 0x80)
      rest >>= 7
    }
    message.append(UInt8(rest))
  }
}
