import CFFmpeg

/// Runs the samples of a `SoundTrack` through FFmpeg's filters.
package final class SoundFilter {
  static let source: Filter =
    "abuffer=sample_rate=\(SoundTrack.rate):sample_fmt=flt:channel_layout=stereo:time_base=1/\(SoundTrack.rate)"

  private let graph: FilterGraph
  private var samplesPassed = 0
  /// The latest output frame to which a filter has attached metadata.
  private var latest: RawFrame?

  /// Makes a filter that plays sound faster or slower, from a quarter to four times, and keeps its pitch.
  package convenience init(speed: Double) throws {
    // One stage cannot go below half the speed.
    try self.init(Array(repeating: "atempo=\(speed.squareRoot())", count: 2))
  }

  init(_ filters: [Filter]) throws {
    graph = try FilterGraph([Self.source] + filters + ["aformat=sample_fmts=flt", "abuffersink"])
  }

  /// Feeds samples in, and returns those that are ready. Pass nil to end the input and get the remaining samples.
  package func pass(_ samples: [Float]?) throws -> [Float] { try pass(inputs: samples.map { [$0] }) }

  /// Feeds equally many samples into each of the graph's sources.
  func pass(inputs: [[Float]]?) throws -> [Float] {
    guard inputs?.first?.isEmpty != true else { return [] }
    let frames = try graph.pass(inputs?.map(frame))
    samplesPassed += (inputs?.first?.count ?? 0) / SoundTrack.channels
    latest = frames.last { $0.pointer.pointee.metadata != nil } ?? latest
    return frames.flatMap { frame in
      let header = frame.pointer.pointee
      let start = UnsafeRawPointer(header.data.0)?.assumingMemoryBound(to: Float.self)
      return Array(UnsafeBufferPointer(start: start, count: Int(header.nb_samples) * SoundTrack.channels))
    }
  }

  /// Returns the latest value that a measuring filter has reported under this key.
  func measurement(_ key: String) -> Double? {
    av_dict_get(latest?.pointer.pointee.metadata, key, nil, 0).flatMap { Double(String(cString: $0.pointee.value)) }
  }

  private func frame(of samples: [Float]) throws -> RawFrame {
    let frame = try RawFrame()
    let count = samples.count / SoundTrack.channels
    frame.pointer.pointee.format = AV_SAMPLE_FMT_FLT.rawValue
    frame.pointer.pointee.nb_samples = Int32(count)
    frame.pointer.pointee.sample_rate = Int32(SoundTrack.rate)
    frame.pointer.pointee.pts = Int64(samplesPassed)
    av_channel_layout_default(&frame.pointer.pointee.ch_layout, Int32(SoundTrack.channels))
    try FFmpeg.check(av_frame_get_buffer(frame.pointer, 0), "the sound cannot be filtered")
    UnsafeMutableRawPointer(frame.pointer.pointee.data.0)?.copyMemory(
      from: samples, byteCount: samples.count * MemoryLayout<Float>.size)
    return frame
  }
}
