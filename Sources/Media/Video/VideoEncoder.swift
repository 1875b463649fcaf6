import Basics
import CFFmpeg

/// An encoder that exports may use. Distributions that avoid patents leave out the first of `preferred`, or the first
/// two.
struct VideoEncoder: Sendable {
  static let preferred = [
    VideoEncoder(name: "libx264", options: ["preset": "veryfast", "crf": "19"]),
    VideoEncoder(name: "libopenh264", bitsPerPixel: 0.2),
    VideoEncoder(name: "mpeg4", options: ["qmin": "3", "qmax": "3"]),
  ]
  /// The time base. MPEG-4 allows no more than 65,535 ticks per second.
  static let ticksPerSecond: Int32 = 60000
  private static let leastBitRate = 1_000_000.0

  let name: String
  var options: [String: String] = [:]
  /// The bit rate for an encoder that cannot aim at a quality. Its default would be 200 kbit/s at any size.
  var bitsPerPixel: Double?

  var isInstalled: Bool { avcodec_find_encoder_by_name(name) != nil }

  /// Opens the first encoder that works. One may be installed and still fail, as OpenH264 does without its separately
  /// downloaded part.
  static func openFirst(of encoders: [VideoEncoder], size: PixelSize, frameRate: Double) throws -> Codec {
    var failure: (any Error)?
    for encoder in encoders where encoder.isInstalled {
      do {
        return try encoder.open(size: size, frameRate: frameRate)
      } catch {
        failure = failure ?? error
      }
    }
    throw failure ?? Problem("this FFmpeg has no encoder for H.264 or MPEG-4", mayPass: true)
  }

  private func open(size: PixelSize, frameRate: Double) throws -> Codec {
    try Codec(avcodec_find_encoder_by_name(name), called: "\(name) encoder") { context in
      context.pointee.width = Int32(size.width)
      context.pointee.height = Int32(size.height)
      context.pointee.pix_fmt = AV_PIX_FMT_YUV420P
      context.pointee.time_base = AVRational(num: 1, den: Self.ticksPerSecond)
      context.pointee.framerate = av_d2q(frameRate, 100_000)
      context.pointee.colorspace = AVCOL_SPC_BT709
      context.pointee.color_primaries = AVCOL_PRI_BT709
      context.pointee.color_trc = AVCOL_TRC_BT709
      context.pointee.color_range = AVCOL_RANGE_MPEG
      context.pointee.sample_aspect_ratio = AVRational(num: 1, den: 1)
      // Without reordered frames every player agrees on where the file starts and ends.
      context.pointee.max_b_frames = 0
      context.pointee.thread_count = 0
      context.pointee.flags |= AV_CODEC_FLAG_GLOBAL_HEADER
      for (key, value) in options { av_opt_set(context, key, value, AV_OPT_SEARCH_CHILDREN) }
      if let bitRate = bitRate(size: size, frameRate: frameRate) { context.pointee.bit_rate = Int64(bitRate) }
    }
  }

  /// Returns the bit rate in bits per second, or nil for an encoder that aims at a quality.
  func bitRate(size: PixelSize, frameRate: Double) -> Double? {
    bitsPerPixel.map { max($0 * Double(size.pixelCount) * min(frameRate, 60), Self.leastBitRate) }
  }
}
