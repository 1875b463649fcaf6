import CFFmpeg

/// A piece of decoded sound.
package struct Sound: Sendable {
  package struct Format: Sendable {
    package let channels: Int
    package let rate: Int
  }

  package let time: Double
  /// The interleaved samples, from -1 to 1.
  package let samples: [Float]
}

/// Converts decoded sound to one format, even if the file's format changes midway.
final class Resampler {
  private let format: Sound.Format
  private var context: OpaquePointer?
  private var source: [Int32] = []
  private var nextTime = 0.0

  init(format: Sound.Format) { self.format = format }
  deinit { swr_free(&context) }

  func reset() { source = [] }

  func convert(_ frame: RawFrame, time: Double?) -> Sound? {
    let header = frame.pointer.pointee
    let rate = format.rate
    if source != [header.format, header.sample_rate, header.ch_layout.nb_channels] {
      source = [header.format, header.sample_rate, header.ch_layout.nb_channels]
      var layout = AVChannelLayout()
      av_channel_layout_default(&layout, Int32(format.channels))
      swr_free(&context)
      let code = swr_alloc_set_opts2(
        &context, &layout, AV_SAMPLE_FMT_FLT, Int32(rate), &frame.pointer.pointee.ch_layout,
        AVSampleFormat(header.format),
        header.sample_rate, 0, nil)
      // Without this option, a downmix of surround channels can exceed full scale.
      if code >= 0 { av_opt_set_double(UnsafeMutableRawPointer(context), "rematrix_maxval", 1, 0) }
      if code < 0 || swr_init(context) < 0 { swr_free(&context) }
    }
    guard let context, case let capacity = swr_get_out_samples(context, header.nb_samples), capacity > 0 else {
      return nil
    }
    let start = time.map { $0 - Double(swr_get_delay(context, Int64(rate))) / Double(rate) } ?? nextTime
    var samples = [Float](repeating: 0, count: Int(capacity) * format.channels)
    let count = Int(likeness_resample(context, frame.pointer, &samples, capacity))
    guard count > 0 else { return nil }
    nextTime = start + Double(count) / Double(rate)
    return Sound(time: start, samples: samples.prefix(count * format.channels).map { $0.isFinite ? $0 : 0 })
  }
}
