import Basics
import COpenVINO
import Platform
import Synchronization

/// An ONNX model that takes pictures. Any number of threads may run it at once.
///
/// Each thread has a copy of its own. With one copy and several streams, OpenVINO 2026.5 has a race while it
/// unpacks block-quantized weights, and about one start in three then computes nonsense without an error.
package final class Network: Sendable {
  package typealias Rewrite = @Sendable ([UInt8]) throws -> [UInt8]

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
    /// The runtime goes on reading an imported model's bytes, and finds no faces without an error once they are gone.
    private var file: MappedFile?

    init(compiling onnx: [UInt8], input: Input, exportingTo path: String?) throws {
      try check(
        likeness_ov_compile(
          onnx, onnx.count, input.name, input.isBatched ? -1 : 1, Int64(input.side ?? -1), input.wantsBGR, path,
          &request))
    }

    init(importing stored: NetworkCache.Stored) throws {
      file = stored.file
      try check(likeness_ov_import(stored.bytes.baseAddress, stored.bytes.count, &request))
    }

    deinit { if let request { likeness_ov_request_free(request) } }
  }

  /// The model, and the rewriting that it still needs before it is compiled.
  private let source: Mutex<(onnx: [UInt8], rewrite: Rewrite?)>
  private let input: Input
  private let cache: NetworkCache?
  private let idle = Mutex<[Copy]>([])

  /// Compiles nothing yet. The `runtime` parameter is proof that the runtime is loaded.
  package init(onnx: [UInt8], rewrite: Rewrite? = nil, input: Input, runtime: Runtime, cache: NetworkCache? = nil) {
    source = Mutex((onnx, rewrite))
    self.input = input
    self.cache = cache
  }

  private func makeCopy() throws -> Copy {
    // Compiling leaves several freed copies of the weights behind.
    defer { Memory.giveBack() }
    if let imported = try? cache?.read().map(Copy.init(importing:)) { return imported }
    let onnx = try source.withLock { source in
      source = (try source.rewrite?(source.onnx) ?? source.onnx, nil)
      return source.onnx
    }
    let compile = { try Copy(compiling: onnx, input: self.input, exportingTo: $0) }
    return try cache?.write(by: compile) ?? compile(nil)
  }

  /// Runs the model on pictures that all have the same size. The outputs are valid only while `read` runs. Blocks.
  package func run<Result>(_ pictures: [Bitmap], read: (Outputs) throws -> Result) throws -> Result {
    let copy = try idle.withLock { $0.popLast() } ?? makeCopy()
    defer { idle.withLock { $0.append(copy) } }
    let pixels = pictures.dropFirst().reduce(into: pictures[0].pixels) { $0 += $1.pixels }
    let size = pictures[0].size
    try check(
      likeness_ov_infer(copy.request, input.name, pixels, Int64(pictures.count), Int64(size.height), Int64(size.width)))
    return try read(Outputs(request: copy.request))
  }
}
