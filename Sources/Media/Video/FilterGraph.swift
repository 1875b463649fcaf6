import Basics
import CFFmpeg

/// One of FFmpeg's filters. A string gives its name and its options, as in `volume=3dB`.
struct Filter: ExpressibleByStringInterpolation, Sendable {
  /// The name and the options. They are parsed, so they must hold nothing that a user typed.
  let definition: String
  /// Options that are set as they are. No character in them has a meaning.
  var texts: [String: String] = [:]
  /// The chain that feeds the filter's second input, from a buffer source of its own.
  var side: [Filter] = []

  init(stringLiteral definition: String) { self.definition = definition }

  init(_ definition: String, texts: [String: String] = [:], side: [Filter] = []) {
    self.definition = definition
    self.texts = texts
    self.side = side
  }

  /// Returns the buffer source for pictures like this one.
  static func source(of frame: RawFrame) -> Filter {
    let header = frame.pointer.pointee
    return "buffer=video_size=\(header.width)x\(header.height):pix_fmt=\(header.format):time_base=1/25"
  }
}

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
  private var sources: [UnsafeMutablePointer<AVFilterContext>] = []
  private var sink: UnsafeMutablePointer<AVFilterContext>?

  /// Why libavfilter cannot be loaded, or nil if it can.
  static var failure: String? { library.failure }

  /// - Parameter chain: The filters from a buffer source to a buffer sink.
  init(_ chain: [Filter]) throws {
    if let failure = Self.failure { throw Problem("FFmpeg's filters cannot be loaded: \(failure)", mayPass: true) }
    let created = try allocated(calls.graph_alloc())
    graph = created
    // The encoder already keeps every core busy, and threads of a graph's own would only cost their start.
    created.pointee.nb_threads = 1
    sink = try add(chain)
    try FFmpeg.check(calls.graph_config(created, nil), "FFmpeg's filters do not start")
  }

  deinit { if graph != nil { calls.graph_free(&graph) } }

  /// Adds a chain to the graph, and returns its last filter.
  private func add(_ chain: [Filter]) throws -> UnsafeMutablePointer<AVFilterContext>? {
    var previous: UnsafeMutablePointer<AVFilterContext>?
    for filter in chain {
      let parts = filter.definition.split(separator: "=", maxSplits: 1).map(String.init)
      guard let kind = calls.get_by_name(parts[0]) else {
        throw Problem("this FFmpeg lacks the filter “\(parts[0])”, which this export needs", mayPass: true)
      }
      let added = try allocated(calls.alloc_filter(graph, kind, parts[0]))
      let failure = "FFmpeg's filter “\(parts[0])” does not start"
      for (name, text) in filter.texts {
        try FFmpeg.check(av_opt_set(added, name, text, AV_OPT_SEARCH_CHILDREN), failure)
      }
      try FFmpeg.check(calls.init_filter(added, parts[safe: 1] ?? ""), failure)
      if let previous { try FFmpeg.check(calls.link(previous, 0, added, 0), failure) } else { sources.append(added) }
      if let side = try add(filter.side) { try FFmpeg.check(calls.link(side, 0, added, 1), failure) }
      previous = added
    }
    return previous
  }

  /// Runs one picture through filters, and one more for the second input of each filter that has a side chain.
  static func apply(_ filters: [Filter], to pictures: RawFrame...) throws -> RawFrame {
    let graph = try FilterGraph([.source(of: pictures[0])] + filters + ["buffersink"])
    for picture in pictures { picture.pointer.pointee.pts = 0 }
    guard let result = try graph.pass(pictures).first ?? graph.pass(nil).first else {
      throw Problem("a frame cannot be filtered")
    }
    return result
  }

  /// Feeds a frame into each source, in the order of the chain, and returns the frames that are ready. Pass nil to end
  /// the input and get the remaining frames.
  func pass(_ frames: [RawFrame]?) throws -> [RawFrame] {
    for (index, source) in sources.enumerated() {
      try FFmpeg.check(calls.write_frame(source, frames?[index].pointer), "a frame cannot be filtered")
    }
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
