import CFFmpeg

/// Turns interlaced frames into progressive ones, keeping the detail of both fields wherever nothing moves.
final class Deinterlacer {
  private let decoder: VideoDecoder
  private var filter: (graph: FilterGraph, source: String)?
  /// The frames that are inside the filter, which returns each of them one frame late.
  private var waiting: [VideoFrame] = []
  private var ready: [VideoFrame] = []
  private var count: Int64 = 0

  init(reading decoder: VideoDecoder) { self.decoder = decoder }

  /// Returns the next frame, or nil at the end.
  func next() throws -> VideoFrame? {
    while ready.isEmpty, let frame = try decoder.nextFrame() { ready = try pass(frame) }
    if ready.isEmpty { ready = try finish() }
    return ready.isEmpty ? nil : ready.removeFirst()
  }

  private func pass(_ frame: VideoFrame) throws -> [VideoFrame] {
    let source = Filter.source(of: frame.raw)
    let earlier = filter?.source == source.definition ? [] : try finish()
    if filter == nil && frame.isInterlaced {
      filter = (try FilterGraph([source, "bwdif=mode=send_frame:deint=interlaced", "buffersink"]), source.definition)
    }
    guard let filter else { return earlier + [frame] }
    // The filter only needs timestamps that rise. The real times are kept in `waiting`.
    frame.raw.pointer.pointee.pts = count
    count += 1
    waiting.append(frame)
    return earlier + timed(try filter.graph.pass([frame.raw]))
  }

  private func finish() throws -> [VideoFrame] {
    let rest = timed(try filter?.graph.pass(nil) ?? [])
    filter = nil
    waiting = []
    return rest
  }

  private func timed(_ output: [RawFrame]) -> [VideoFrame] {
    let frames = zip(waiting, output).map { original, raw in
      VideoFrame(
        time: original.time, raw: raw, pixelShape: original.pixelShape, info: original.info,
        converter: original.converter)
    }
    waiting.removeFirst(frames.count)
    return frames
  }
}
