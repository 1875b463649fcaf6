import Basics
import CWebP
import Platform

/// Decodes WebP, or the first frame of an animation.
struct WebPCodec: PhotoCodec {
  let storedSize: PixelSize
  let exif: Exif
  private let bytes: [UInt8]
  private let chunks: [(type: String, body: ArraySlice<UInt8>)]

  init(bytes: [UInt8]) throws {
    var width: Int32 = 0
    var height: Int32 = 0
    guard WebPGetInfo(bytes, bytes.count, &width, &height) != 0 else { throw Problem("the WebP picture is damaged") }
    var rest: ArraySlice<UInt8> = bytes.dropFirst(12)
    var chunks: [(type: String, body: ArraySlice<UInt8>)] = []
    while rest.count >= 8 && chunks.count < 100_000 {
      let length = rest.dropFirst(4).prefix(4).reversed().bigEndian
      chunks.append((String(decoding: rest.prefix(4), as: UTF8.self), rest.dropFirst(8).prefix(length)))
      rest = rest.dropFirst(8 + length + length % 2)
    }
    self.bytes = bytes
    self.chunks = chunks
    storedSize = PixelSize(width: Int(width), height: Int(height))
    exif = chunks.first { $0.type == "EXIF" }.map { Exif(tiff: $0.body) } ?? Exif()
  }

  var xmp: ArraySlice<UInt8>? { chunks.first { $0.type == "XMP " }?.body }

  var bare: [UInt8]? {
    func led(byLength body: [UInt8]) -> [UInt8] {
      withUnsafeBytes(of: UInt32(body.count).littleEndian, Array.init) + body
    }
    var content = Array("WEBP".utf8)
    for chunk in chunks where ["VP8X", "VP8 ", "VP8L", "ALPH", "ANIM", "ANMF", "ICCP"].contains(chunk.type) {
      var body = Array(chunk.body)
      // Clear the two flags that announce EXIF and XMP.
      if chunk.type == "VP8X" && !body.isEmpty { body[0] &= ~0b1100 }
      content += Array(chunk.type.utf8) + led(byLength: body) + [UInt8](repeating: 0, count: body.count % 2)
    }
    return Array("RIFF".utf8) + led(byLength: content)
  }

  func hashContent(into hasher: ContentHasher) {
    for chunk in chunks where ["VP8 ", "VP8L", "ALPH", "ANMF"].contains(chunk.type) { hasher.add(chunk.body) }
  }

  /// Counts four bytes a pixel each for two canvases and the lossless decoder's buffer, and three for the result.
  func memoryToDecode(longSide side: Int) -> Int { storedSize.pixelCount * 15 }

  func decode(longSide side: Int) throws -> (Bitmap, profile: [UInt8]) {
    try bytes.withUnsafeBufferPointer { buffer in
      var data = WebPData(bytes: buffer.baseAddress, size: buffer.count)
      let decoder = WebPAnimDecoderNew(&data, nil)
      defer { WebPAnimDecoderDelete(decoder) }
      var pixels: UnsafeMutablePointer<UInt8>?
      var time: Int32 = 0
      var info = WebPAnimInfo()
      guard WebPAnimDecoderGetInfo(decoder, &info) != 0, WebPAnimDecoderGetNext(decoder, &pixels, &time) != 0,
        let pixels
      else {
        throw Problem("the WebP picture is damaged")
      }
      let size = PixelSize(width: Int(info.canvas_width), height: Int(info.canvas_height))
      return (
        Bitmap(rgba: pixels, size: size, stride: size.width * 4), Array(chunks.first { $0.type == "ICCP" }?.body ?? [])
      )
    }
  }
}
