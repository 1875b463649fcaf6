import Basics
import CFFmpeg
import Synchronization

/// Decodes HEVC tiles on the caller's thread. Decoders are kept between files, with their tables and buffers.
///
/// It is safe to send between threads because it is lent to one caller at a time.
final class TileDecoder: @unchecked Sendable {
  /// A decoder holds buffers of its tiles' size, so it is kept only if they have at most this many pixels.
  private static let largestTileToKeep = 1_500_000
  private static let damaged = "a tile is damaged"
  private static let idle = Mutex<[TileDecoder]>([])

  private let codec: Codec
  private let packet: Packet
  private let frame: RawFrame
  private var configuration: [UInt8] = []

  /// Lends a decoder to `body`. If `body` throws, that decoder is not used again.
  /// - Parameters:
  ///   - size: The size of the tiles.
  ///   - isRough: Whether to skip the filters that smooth the edges of blocks.
  ///   - body: What uses the decoder.
  static func borrow<Result>(forTilesOf size: PixelSize, isRough: Bool, _ body: (TileDecoder) throws -> Result) throws
    -> Result
  {
    let decoder = try idle.withLock { $0.popLast() } ?? TileDecoder()
    // A stream is padded to whole blocks. One that claims to be larger than that is refused.
    decoder.codec.pointer.pointee.max_pixels = Int64((size.width + 128) * (size.height + 128))
    decoder.codec.pointer.pointee.skip_loop_filter = isRough ? AVDISCARD_ALL : AVDISCARD_DEFAULT
    decoder.configuration = []
    let result = try body(decoder)
    if size.pixelCount <= largestTileToKeep { idle.withLock { $0.append(decoder) } }
    return result
  }

  static func freeIdle() { idle.withLock { $0 = [] } }

  private init() throws {
    FFmpeg.silence
    codec = try Codec(avcodec_find_decoder(AV_CODEC_ID_HEVC), called: "decoder for HEVC") {
      $0.pointee.thread_count = 1
      $0.pointee.err_recognition = AV_EF_EXPLODE
    }
    packet = try Packet()
    frame = try RawFrame()
  }

  /// Decodes a tile. The frame is valid only while `use` runs.
  func decode(_ tile: TiledPicture.Tile, use: (RawFrame) throws -> Void) throws {
    defer { av_packet_unref(packet.pointer) }
    try pack(tile)
    try FFmpeg.check(avcodec_send_packet(codec.pointer, packet.pointer), Self.damaged)
    avcodec_send_packet(codec.pointer, nil)
    try FFmpeg.check(avcodec_receive_frame(codec.pointer, frame.pointer), Self.damaged)
    avcodec_flush_buffers(codec.pointer)
    try use(frame)
    // The buffer is erased because a later, damaged tile may stop short without an error. It must not show parts of
    // this photo.
    likeness_erase_frame(frame.pointer)
    av_frame_unref(frame.pointer)
  }

  private func pack(_ tile: TiledPicture.Tile) throws {
    let data = tile.parts.reduce(into: []) { $0 += $1 }
    guard !data.isEmpty, !tile.configuration.isEmpty else { throw Problem(Self.damaged) }
    try FFmpeg.check(av_new_packet(packet.pointer, Int32(data.count)), Self.damaged)
    packet.pointer.pointee.data.update(from: data, count: data.count)
    guard configuration[...] != tile.configuration else { return }
    configuration = Array(tile.configuration)
    let sideData = try allocated(
      av_packet_new_side_data(packet.pointer, AV_PKT_DATA_NEW_EXTRADATA, configuration.count))
    sideData.update(from: configuration, count: configuration.count)
  }
}
