import Basics
import CFFmpeg
import Platform

/// Decodes GIF, BMP, PSD and JPEG 2000, or the first frame of an animation. We read the headers, and FFmpeg decodes the
/// pixels.
struct SimpleCodec: PhotoCodec {
  let storedSize: PixelSize
  private(set) var exif = Exif()
  private(set) var xmp: ArraySlice<UInt8>?
  private(set) var iptc: ArraySlice<UInt8>?
  let megapixelLimit = Limits.simpleMegapixels
  private let bytes: [UInt8]
  private let decoder: String
  private var picture: [ArraySlice<UInt8>] = []
  private(set) var rest: [ArraySlice<UInt8>] = []
  /// The parts of a GIF that draw it: its images, their timing, and how often they repeat.
  private var drawing: [ArraySlice<UInt8>] = []
  private var profile: ArraySlice<UInt8> = []
  /// The most memory that the decoder takes for each pixel, including its frames.
  private var bytesPerPixel = 8

  init(gif bytes: [UInt8]) throws {
    self.bytes = bytes
    decoder = "gif"
    storedSize = PixelSize(
      width: bytes.dropFirst(6).prefix(2).reversed().bigEndian,
      height: bytes.dropFirst(8).prefix(2).reversed().bigEndian)
    func palette(flagsAt offset: Int) -> Int { bytes[safe: offset].map { $0 & 0x80 == 0 ? 0 : 6 << Int($0 & 7) } ?? 0 }
    let (image, extensionBlock): (UInt8, UInt8) = (0x2C, 0x21)
    let graphicControl = [extensionBlock, 0xF9]
    var position = min(13 + palette(flagsAt: 10), bytes.count)
    picture = [bytes[min(6, position)..<position]]
    drawing = [bytes[..<position]]
    // Images and extensions both end in a chain of blocks, each of which starts with its length.
    while let introducer = bytes[safe: position], introducer == image || introducer == extensionBlock {
      var end = position + (introducer == extensionBlock ? 2 : 11 + palette(flagsAt: position + 9))
      while let length = bytes[safe: end], length > 0 { end += 1 + Int(length) }
      // XMP is stored in an extension as plain text. The bytes after it lead a reader that follows block lengths to the
      // extension's end.
      let block = bytes[position..<min(end, bytes.count)]
      if block.dropFirst(3).starts(with: "XMP DataXMP".utf8) { xmp = block.dropFirst(14).prefix { $0 != 1 } }
      if introducer == image { picture.append(bytes[position..<min(end, bytes.count)]) }
      // The graphic control extension gives a frame's duration.
      if block.starts(with: graphicControl) { rest.append(block) }
      if introducer == image || block.starts(with: graphicControl)
        || block.dropFirst(3).starts(with: "NETSCAPE2.0".utf8)
      {
        drawing += [block, [0]]
      }
      position = end + 1
    }
  }

  var bare: [UInt8]? { drawing.isEmpty ? nil : Array(drawing.joined()) + [0x3B] }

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

  /// Reads the merged picture that Photoshop saves after the layers.
  init(psd bytes: [UInt8]) throws {
    guard bytes[safe: 5] == 1 else { throw Problem("it is a large Photoshop document (PSB), which cannot be read") }
    self.bytes = bytes
    decoder = "psd"
    bytesPerPixel = 16
    storedSize = PixelSize(
      width: bytes.dropFirst(18).prefix(4).bigEndian, height: bytes.dropFirst(14).prefix(4).bigEndian)
    var unread = bytes.dropFirst(26)
    func nextSection() -> ArraySlice<UInt8> {
      let length = unread.prefix(4).bigEndian
      defer { unread = unread.dropFirst(4 + length) }
      return unread.dropFirst(4).prefix(length)
    }
    let palette = nextSection()
    let resources = PhotoshopResources(nextSection())
    let layers = nextSection()
    rest = [layers]
    picture = [bytes.prefix(26), palette, unread]
    exif = resources[.exif].map(Exif.init(tiff:)) ?? Exif()
    // Photoshop rotates the pixels themselves, so the tag must not be applied again.
    exif.orientation = nil
    xmp = resources[.xmp]
    iptc = resources[.iptc]
    profile = resources[.colourProfile] ?? []
  }

  /// Reads a JPEG 2000 code stream, either bare or wrapped in boxes.
  init(jpeg2000 bytes: [UInt8]) throws {
    self.bytes = bytes
    decoder = "jpeg2000"
    bytesPerPixel = 24
    let boxes = ISOBox.all(in: bytes[...])
    let stream = boxes.first { $0.type == "jp2c" }.map { bytes[$0.body] } ?? bytes[...]
    guard stream.starts(with: [0xFF, 0x4F, 0xFF, 0x51]) else { throw Problem("the JPEG 2000 picture is damaged") }
    picture = [stream]
    // The header gives the far corner of the picture, and then the near one.
    let edges = [8, 12, 16, 20].map { stream.dropFirst($0).prefix(4).bigEndian }
    storedSize = PixelSize(width: edges[0] - edges[2], height: edges[1] - edges[3])
    for body in boxes.filter({ $0.type == "uuid" }).map({ bytes[$0.body] }) {
      if body.starts(with: "JpgTiffExif->JP2".utf8) { exif = Exif(tiff: body.dropFirst(16)) }
      if body.starts(with: [0xBE, 0x7A, 0xCF, 0xCB, 0x97, 0xA9, 0x42, 0xE8]) { xmp = body.dropFirst(16) }
    }
    let header = boxes.first { $0.type == "jp2h" }.map { ISOBox.all(in: bytes[$0.body]) } ?? []
    // The first byte says whether the box holds an ICC profile, or only the number of a colour space.
    let colour = header.first { $0.type == "colr" }.map { bytes[$0.body] } ?? []
    profile = colour.first == 1 ? [] : colour.dropFirst(3)
  }

  func hashContent(into hasher: ContentHasher) { for part in picture { hasher.add(part) } }

  /// The file's size is included because FFmpeg gets a copy of it.
  func memoryToDecode(longSide side: Int) -> Int { bytes.count + storedSize.pixelCount * bytesPerPixel }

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
      likeness_scaler_new(
        header.width, header.height, AVPixelFormat(header.format), Int32(size.width), Int32(size.height),
        AV_PIX_FMT_RGBA,
        likeness_scale_area | likeness_scale_full_chroma_in | likeness_scale_full_chroma_out))
    defer { likeness_scaler_free(scaler) }
    let stride = (size.width * 4 + 127) / 64 * 64
    var rgba = [UInt8](repeating: 0, count: stride * (size.height + 1))
    try FFmpeg.check(likeness_scale(scaler, frame.pointer, 1, &rgba, Int32(stride)), damaged)
    return (Bitmap(rgba: rgba, size: size, stride: stride), Array(profile))
  }
}
