import Basics
import CFFmpeg

/// A chain of FFmpeg's filters.
///
/// libavfilter is loaded with `dlopen`, because only exports need it, and linking it would slow every start.
final class FilterGraph {
  /// The loaded library. It is safe to share because it holds only the addresses of functions.
  private struct Library: @unchecked Sendable {
    var calls = likeness_filter_calls()
    var failure: String?

    init() { failure = likeness_load_filters(&calls).map { String(cString: $0) } }
  }

  private static let library = Library()

  private let calls = library.calls
  private var graph: UnsafeMutablePointer<AVFilterGraph>?
  private var source: UnsafeMutablePointer<AVFilterContext>?
  private var sink: UnsafeMutablePointer<AVFilterContext>?

  /// Why libavfilter cannot be loaded, or nil if it can.
  static var failure: String? { library.failure }

  /// - Parameter chain: The filters in FFmpeg's syntax, from a buffer source to a buffer sink.
  init(_ chain: [String]) throws {
    if let failure = Self.failure { throw Problem("FFmpeg's filters cannot be loaded: \(failure)", mayPass: true) }
    let created = try allocated(calls.graph_alloc())
    graph = created
    let code = calls.graph_parse(created, chain.joined(separator: ","), nil, nil, nil)
    try FFmpeg.check(code, "this FFmpeg lacks a filter that exports need")
    source = created.pointee.filters[0]
    sink = created.pointee.filters[chain.count - 1]
    try FFmpeg.check(calls.graph_config(created, nil), "FFmpeg's filters do not start")
  }

  deinit { if graph != nil { calls.graph_free(&graph) } }

  /// Feeds a frame in, and returns the frames that are ready. Pass nil to end the input and get the remaining frames.
  func pass(_ frame: RawFrame?) throws -> [RawFrame] {
    try FFmpeg.check(calls.write_frame(source, frame?.pointer), "a frame cannot be filtered")
    var output: [RawFrame] = []
    while true {
      let next = try RawFrame()
      let code = calls.get_frame(sink, next.pointer)
      if code == likeness_av_again || code == likeness_av_eof { return output }
      try FFmpeg.check(code, "a frame cannot be filtered")
      output.append(next)
    }
  }
}
