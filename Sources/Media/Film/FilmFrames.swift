import Basics
import CFFmpeg

/// Makes the frames of a film: all of one size, in the planes and the colours that the encoder takes.
final class FilmFrames {
  let size: PixelSize
  private let scaler: PlaneScaler
  /// The filters for the latest video's frames, and what they were made for.
  private var direct: (graph: FilterGraph, key: [String])?

  init(size: PixelSize) throws {
    self.size = size
    scaler = try PlaneScaler(size: size)
  }

  func frame(of picture: Bitmap) throws -> RawFrame { try scaler.planes(of: picture) }

  /// Returns a video's frame upright, with black bars if it has another shape.
  func frame(of video: VideoFrame) throws -> RawFrame {
    guard Self.hasFilmsColours(video) else { return try frame(of: video.bitmap(size: size)) }
    let filters = [Filter.source(of: video.raw)] + fitting(video) + ["buffersink"]
    let key = filters.map(\.definition)
    let graph = try direct.flatMap { $0.key == key ? $0.graph : nil } ?? FilterGraph(filters)
    direct = (graph, key)
    guard let fitted = try graph.pass([video.raw]).first else { throw Problem("a frame cannot be filtered") }
    likeness_keep_only_picture(fitted.pointer)
    return fitted
  }

  /// Returns one frame seen through another. `share` runs from 0 for only the earlier one to 1 for only the later.
  static func dissolving(_ earlier: RawFrame, into later: RawFrame, share: Double) throws -> RawFrame {
    let blend = Filter("blend=all_mode=normal:all_opacity=\(share)", side: [.source(of: earlier), "setsar=1"])
    return try FilterGraph.apply(["setsar=1", blend], to: later, earlier)
  }

  /// Most footage needs no conversion of its colours. It is spared the way through RGB, which would take longer than
  /// the encoding.
  private static func hasFilmsColours(_ video: VideoFrame) -> Bool {
    let header = video.raw.pointer.pointee
    let isHD =
      header.colorspace == AVCOL_SPC_BT709 || (header.colorspace == AVCOL_SPC_UNSPECIFIED && header.height >= 720)
    return isHD && header.format == AV_PIX_FMT_YUV420P.rawValue && header.color_range != AVCOL_RANGE_JPEG
      && [AVCOL_PRI_BT709, AVCOL_PRI_UNSPECIFIED].contains(header.color_primaries)
      && ToneMap.Curve(transfer: Int(header.color_trc.rawValue)) == nil && !video.isInterlaced
  }

  private func fitting(_ video: VideoFrame) -> [Filter] {
    let fitted = video.size.fitted(in: size)
    // Rounding a size to whole or to even pixels must not leave a sliver of black.
    func side(_ own: Int, _ whole: Int) -> Int { whole - own <= 2 ? whole : max(2, own / 2 * 2) }
    let stored = video.orientation.apply(
      to: PixelSize(width: side(fitted.width, size.width), height: side(fitted.height, size.height)))
    let turns: [Orientation: [Filter]] = [
      .mirrored: ["hflip"], .upsideDown: ["hflip", "vflip"], .flipped: ["vflip"],
      .transposed: ["transpose=cclock_flip"],
      .turnRight: ["transpose=clock"], .transverse: ["transpose=clock_flip"], .turnLeft: ["transpose=cclock"],
    ]
    let bars: [Filter] =
      video.orientation.apply(to: stored) == size ? [] : ["pad=w=\(size.width):h=\(size.height):x=-1:y=-1"]
    // Unless it is told the colours of both sides, FFmpeg 7 and later converts to those of standard definition.
    let colours = "in_color_matrix=bt709:out_color_matrix=bt709:in_range=tv:out_range=tv"
    return ["scale=w=\(stored.width):h=\(stored.height):flags=bicubic:\(colours)"]
      + turns[video.orientation, default: []] + bars
      + ["format=pix_fmts=yuv420p", "setsar=1"]
  }
}

/// Converts pictures of one size from RGB to the planes of BT.709.
final class PlaneScaler {
  private let scaler: OpaquePointer

  init(size: PixelSize) throws {
    let (width, height) = (Int32(size.width), Int32(size.height))
    scaler = try allocated(
      likeness_scaler_new(
        width, height, AV_PIX_FMT_RGB24, width, height, AV_PIX_FMT_YUV420P,
        likeness_scale_bilinear | likeness_scale_accurate))
    likeness_scaler_set_colours(scaler, SWS_CS_ITU709, true, false)
  }

  deinit { likeness_scaler_free(scaler) }

  func planes(of picture: Bitmap) throws -> RawFrame {
    let frame = try RawFrame(planesOf: picture.size)
    // The vectorized converters read a little past the last row.
    let code = likeness_fill(
      scaler, picture.pixels + repeatElement(0, count: 64), Int32(picture.width * 3), frame.pointer)
    try FFmpeg.check(code, "a picture cannot be converted")
    return frame
  }
}
