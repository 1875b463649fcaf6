import CFFmpeg
import CHeif

/// What this machine's libraries say they can decode. Distributions leave out some codecs, or package them separately.
package struct CodecSurvey: Sendable {
  /// The formats that always work. The program does not start without their libraries, which have no optional parts
  /// that we need.
  private static let linked = ["JPEG", "PNG", "WebP", "TIFF", "JPEG XL", "camera RAW"]

  package let readable: [String]
  package let missing: [String]
  package let canExport: Bool
  package let versions: String

  /// Asks the libraries. Blocks.
  package init() {
    FFmpeg.silence
    let answers: KeyValuePairs<String, Bool> = [
      // FFmpeg decodes the tiled HEICs of phones, and libheif decodes every other layout.
      "HEIC": HEIFCodec.hasDecoder(for: heif_compression_HEVC),
      "AVIF": HEIFCodec.hasDecoder(for: heif_compression_AV1),
      "GIF": Self.starts(AV_CODEC_ID_GIF),
      "BMP": Self.starts(AV_CODEC_ID_BMP),
      "PSD": Self.starts(AV_CODEC_ID_PSD),
      "JPEG 2000": Self.starts(AV_CODEC_ID_JPEG2000),
      "H.264": Self.starts(AV_CODEC_ID_H264),
      "HEVC": Self.starts(AV_CODEC_ID_HEVC),
      "VP9": Self.starts(AV_CODEC_ID_VP9),
      "AV1": Self.starts(AV_CODEC_ID_AV1),
      "MPEG-2": Self.starts(AV_CODEC_ID_MPEG2VIDEO),
      "MPEG-4": Self.starts(AV_CODEC_ID_MPEG4),
      "AAC": Self.starts(AV_CODEC_ID_AAC),
    ]
    readable = Self.linked + answers.filter(\.value).map(\.key)
    missing = answers.filter { !$0.value }.map(\.key)
    let hasEncoders =
      VideoEncoder.preferred.contains(where: \.isInstalled) && avcodec_find_encoder(AV_CODEC_ID_AAC) != nil
    canExport = hasEncoders && FilterGraph.failure == nil
    versions = "FFmpeg \(String(cString: av_version_info())), libheif \(String(cString: heif_get_version()))"
  }

  /// Returns whether a decoder can be opened. One may be listed and still fail, as OpenH264 does without its separately
  /// downloaded part.
  private static func starts(_ id: AVCodecID) -> Bool {
    guard let decoder = avcodec_find_decoder(id) else { return false }
    let name = String(cString: decoder.pointee.name)
    // FFmpeg's own AV1 decoder works only with a graphics card.
    return name != "av1" && (try? Codec(decoder, called: name) { $0.pointee.thread_count = 1 }) != nil
  }
}
