import COpenVINO
import Platform
import Synchronization

/// An `IRGraph` that is ready to run. Unlike a `Network` it is too large to copy for each thread, so callers share one.
///
/// It is safe to share because the runtime guards the graph, and each request is lent to one caller at a time.
package final class CompiledGraph: @unchecked Sendable {
  private struct Request: @unchecked Sendable {
    var handle: OpaquePointer?
  }

  private let weights: MappedFile
  private var handle: OpaquePointer?
  private let idle = Mutex<[Request]>([])

  /// Compiles the graph. The runtime's threads inherit the priority of the calling thread. Blocks.
  /// - Parameter graph: The graph, to which nothing can be added afterwards.
  /// - Parameter output: The value to compute.
  /// - Parameter streams: How many inputs are worked on at once.
  /// - Parameter threads: The number of threads for all streams together.
  /// - Parameter isExact: Whether to compute in 32 bits even if the processor is faster in 16.
  /// - Parameter runtime: Proof that the runtime is loaded.
  package init(_ graph: IRGraph, output: IRGraph.Value, streams: Int, threads: Int, isExact: Bool, runtime: Runtime)
    throws
  {
    let xml = graph.xml(output: output)
    weights = try MappedFile(graph.weights.file, size: graph.weights.size, appendix: graph.appendix)
    try check(
      likeness_ov_compile_graph(
        xml, weights.bytes.baseAddress, weights.bytes.count, "\(streams)", "\(threads)", isExact, &handle))
    // The runtime has copied the matrices into its kernels' layout, and will read little more of the file.
    weights.dropPages()
    Memory.giveBack()
  }

  deinit {
    idle.withLock { for request in $0 { likeness_ov_request_free(request.handle) } }
    if let handle { likeness_ov_graph_free(handle) }
    Memory.giveBack()
  }

  /// Runs the graph on one input. Blocks.
  /// - Parameter input: The values.
  /// - Parameter tensors: For a graph that takes its weights, a tensor for each of its `weightInputs`.
  package func run(_ input: [Float], with tensors: [Safetensors.Tensor] = []) throws -> [Float] {
    var request = idle.withLock { $0.popLast() } ?? Request()
    if request.handle == nil { try check(likeness_ov_graph_request(handle, &request.handle)) }
    defer { idle.withLock { [request] in $0.append(request) } }
    for (index, tensor) in tensors.enumerated() {
      try check(
        likeness_ov_set_input(
          request.handle, IRGraph.nameOfWeightInput(index), weights.bytes.baseAddress?.advanced(by: tensor.offset),
          tensor.shape.map(Int64.init), Int64(tensor.shape.count)))
    }
    try check(likeness_ov_run(request.handle, IRGraph.inputName, input, input.count))
    var values: UnsafePointer<Float>?
    var count = 0
    try check(likeness_ov_output(request.handle, IRGraph.outputName, &values, &count))
    return Array(UnsafeBufferPointer(start: values, count: count))
  }
}
