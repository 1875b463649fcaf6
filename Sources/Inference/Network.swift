import Basics
import COpenVINO
import Platform
import Synchronization

/// An ONNX model that takes pictures. Any number of threads may run it at once.
///
/// Each thread compiles a copy of its own. With one copy and several streams, OpenVINO 2026.5 has a race while it
/// unpacks block-quantized weights, and about one start in three then computes nonsense without an error.
package final class Network: Sendable {
  package struct Input: Sendable {
    let name: String
    let side: Int?
    let isBatched: Bool
    let wantsBGR: Bool

    /// If `side` is nil, the model takes pictures of any size.
    package init(name: String, side: Int?, isBatched: Bool, wantsBGR: Bool) {
      self.name = name
      self.side = side
      self.isBatched = isBatched
      self.wantsBGR = wantsBGR
    }
  }

  package struct Outputs {
    fileprivate let request: OpaquePointer?

    package subscript(name: String) -> UnsafeBufferPointer<Float> {
      get throws {
        var values: UnsafePointer<Float>?
        var count = 0
        try check(likeness_ov_output(request, name, &values, &count))
        return UnsafeBufferPointer(start: values, count: count)
      }
    }
  }

  /// One compiled copy of the model. It is safe to send between threads because it is lent to one caller at a time.
  private final class Copy: @unchecked Sendable {
    private(set) var request: OpaquePointer?

    init(onnx: [UInt8], input: Input) throws {
      try check(
        likeness_ov_compile(
          onnx, onnx.count, input.name, input.isBatched ? -1 : 1, Int64(input.side ?? -1), input.wantsBGR, &request))
      // Compiling leaves several freed copies of the weights behind.
      Memory.giveBack()
    }

    deinit { if let request { likeness_ov_request_free(request) } }
  }

  private let onnx: [UInt8]
  private let input: Input
  private let idle = Mutex<[Copy]>([])

  /// Compiles nothing yet. The `runtime` parameter is proof that the runtime is loaded.
  package init(onnx: [UInt8], input: Input, runtime: Runtime) {
    self.onnx = onnx
    self.input = input
  }

  /// Runs the model on pictures that all have the same size. The outputs are valid only while `read` runs. Blocks.
  package func run<Result>(_ pictures: [Bitmap], read: (Outputs) throws -> Result) throws -> Result {
    let copy = try idle.withLock { $0.popLast() } ?? Copy(onnx: onnx, input: input)
    defer { idle.withLock { $0.append(copy) } }
    let pixels = pictures.dropFirst().reduce(into: pictures[0].pixels) { $0 += $1.pixels }
    let size = pictures[0].size
    try check(
      likeness_ov_infer(copy.request, input.name, pixels, Int64(pictures.count), Int64(size.height), Int64(size.width)))
    return try read(Outputs(request: copy.request))
  }
}
