import Basics
import Foundation
import Platform

/// A file of named tensors. It holds the length of a JSON header, the header, and then the tensors' bytes.
package struct Safetensors: Sendable {
  /// The shape and the position of a tensor of 32-bit floats.
  package struct Tensor: Sendable {
    package let shape: [Int]
    /// The offset in bytes from the start of the file.
    let offset: Int

    var byteCount: Int { shape.reduce(4, *) }

    /// Returns a part of the tensor along its first axis.
    package func rows(_ range: Range<Int>) -> Tensor {
      Tensor(shape: [range.count] + shape.dropFirst(), offset: offset + byteCount / shape[0] * range.lowerBound)
    }

    /// The tensor with all axes after the first flattened into one.
    package var asMatrix: Tensor { Tensor(shape: [shape[0], shape.dropFirst().reduce(1, *)], offset: offset) }
  }

  /// An entry of the header. The fields are optional because the entry for the file's own metadata has none of them.
  private struct Entry: Decodable {
    enum CodingKeys: String, CodingKey {
      case type = "dtype"
      case shape
      case offsets = "data_offsets"
    }

    let type: String?
    let shape: [Int]?
    let offsets: [Int]?
  }

  private static let longestHeader: UInt64 = 10_000_000

  let file: File
  let size: Int
  private var tensors: [String: Tensor] = [:]

  /// Opens the file and reads only its header. Blocks.
  package init(_ path: BytePath) throws {
    file = try File(reading: path)
    size = try file.status.size
    let length = try file.read(count: 8).reversed().reduce(UInt64(0)) { $0 << 8 | UInt64($1) }
    guard length <= Self.longestHeader,
      let entries = try? JSONDecoder().decode([String: Entry].self, from: Data(file.read(count: Int(length), at: 8)))
    else { throw Problem("\(path) is not a safetensors file") }
    for (name, entry) in entries where entry.type == "F32" {
      guard let shape = entry.shape, let start = entry.offsets?.first else { continue }
      let tensor = Tensor(shape: shape, offset: 8 + Int(length) + start)
      guard start >= 0, tensor.offset + tensor.byteCount <= size else { throw Problem("\(path) is cut short") }
      tensors[name] = tensor
    }
  }

  package func has(_ name: String) -> Bool { tensors[name] != nil }

  package func tensor(_ name: String) throws -> Tensor {
    guard let tensor = tensors[name] else { throw Problem("\(file.path) has no tensor \(name) of 32-bit floats") }
    return tensor
  }

  /// Reads a tensor's values from the file. Blocks.
  package func values(of tensor: Tensor) throws -> [Float] {
    try file.read(count: tensor.byteCount, at: tensor.offset).withUnsafeBytes { Array($0.bindMemory(to: Float.self)) }
  }
}
