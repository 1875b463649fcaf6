import Basics
import CFFmpeg
import Platform

/// GIF and BMP. We read their headers, and FFmpeg decodes the pixels; of an animation, the first frame.
struct SimpleCodec: PhotoCodec {
  let storedSize: PixelSize
  let exif = Exif()
  let xmp: ArraySlice<UInt8>? = nil
  let megapixelLimit = Limits.simpleMegapixels
  private let bytes: [UInt8]
  private let decoder: String
  private var picture: [ArraySlice<UInt8>] = []

  init(gif bytes: [UInt8]) throws {
    self.bytes = bytes
    decoder = "gif"
    storedSize = PixelSize(
      width: bytes.dropFirst(6).prefix(2).reversed().bigEndian,
      height: bytes.dropFirst(8).prefix(2).reversed().bigEndian)
    func palette(flagsAt offset: Int) -> Int { bytes[safe: offset].map { $0 & 0x80 == 0 ? 0 : 6 << Int($0 & 7) } ?? 0 }
    var position = min(13 + palette(flagsAt: 10), bytes.count)
    picture = [bytes[min(6, position)..<position]]
    // Images and extensions both end in a chain of blocks, each led by its length.
    while let introducer = bytes[safe: position], introducer == 0x2C || introducer == 0x21 {
      var end = position + (introducer == 0x21 ? 2 : 11 + palette(flagsAt: position + 9))
      while let length = bytes[safe: end], length > 0 { end += 1 + Int(length) }
      if introducer == 0x2C { picture.append(bytes[position..<min(end, bytes.count)]) }
      position = end + 1
    }
  }

  init(bmp bytes: [UInt8]) throws {
    self.bytes = bytes
    decoder = "bmp"
    picture = [bytes[...]]
    // The oldest header has 16-bit sizes. A negative height means that the rows run downwards.
    let length = bytes[safe: 14] == 12 ? 2 : 4
    let sides = [0, length].map {
      abs(Int(Int32(truncatingIfNeeded: bytes.dropFirst(18 + $0).prefix(length).reversed().bigEndian)))
    }
    storedSize = PixelSize(width: sides[0], height: sides[1])
  }

  func hashContent(into hasher: ContentHasher) { for part in picture { hasher.add(part) } }

  /// A copy of the file, and two frames of four bytes a pixel.
  func memoryToDecode(longSide side: Int) -> Int { bytes.count + storedSize.pixelCount * 8 }

  func decode(longSide side: Int) throws -> (Bitmap, profile: [UInt8]) {
    FFmpeg.silence
    let damaged = "the \(decoder.uppercased()) picture is damaged"
    let codec = try Codec(avcodec_find_decoder_by_name(decoder), called: "\(decoder) decoder") {
      $0.pointee.thread_count = 1
      $0.pointee.max_pixels = Int64(megapixelLimit) * 1_000_000
    }
    let packet = try Packet()
    let frame = try RawFrame()
    try FFmpeg.check(av_new_packet(packet.pointer, Int32(bytes.count)), damaged)
    packet.pointer.pointee.data.update(from: bytes, count: bytes.count)
    try FFmpeg.check(avcodec_send_packet(codec.pointer, packet.pointer), damaged)
    avcodec_send_packet(codec.pointer, nil)
    try FFmpeg.check(avcodec_receive_frame(codec.pointer, frame.pointer), damaged)

    let header = frame.pointer.pointee
    let size = PixelSize(width: Int(header.width), height: Int(header.height)).limited(
      toLongSide: min(side, 1 << 20) * 2 + 1)
    let scaler = try allocated(
      sws_getContext(
        header.width, header.height, AVPixelFormat(header.format), Int32(size.width), Int32(size.height),
        AV_PIX_FMT_RGBA,
        SWS_AREA | SWS_FULL_CHR_H_INT | SWS_FULL_CHR_H_INP, nil, nil, nil))
    defer { sws_freeContext(scaler) }
    let stride = (size.width * 4 + 127) / 64 * 64
    var rgba = [UInt8](repeating: 0, count: stride * (size.height + 1))
    try FFmpeg.check(likeness_scale(scaler, frame.pointer, 1, &rgba, Int32(stride)), damaged)
    return (Bitmap(rgba: rgba, size: size, stride: stride), [])
  }
}
