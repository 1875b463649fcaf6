import Basics
import CPNG
import Platform

/// Decodes PNG, or the still picture of an animation. It uses libpng, since FFmpeg refuses pictures above 268
/// megapixels.
struct PNGCodec: PhotoCodec {
  /// The chunks that hold the pixels, their colours and an animation.
  private static let drawingChunks: Set<String> = [
    "IHDR", "PLTE", "tRNS", "IDAT", "IEND", "gAMA", "cHRM", "sRGB", "iCCP", "cICP", "sBIT", "pHYs", "acTL", "fcTL",
    "fdAT",
  ]

  let storedSize: PixelSize
  private(set) var exif = Exif()
  private var text = PNGText()
  private let bytes: [UInt8]
  private var picture: [ArraySlice<UInt8>] = []
  private var drawing: [ArraySlice<UInt8>] = []
  private(set) var rest: [ArraySlice<UInt8>] = []

  init(bytes: [UInt8]) {
    self.bytes = bytes
    storedSize = PixelSize(
      width: bytes.dropFirst(16).prefix(4).bigEndian, height: bytes.dropFirst(20).prefix(4).bigEndian)
    var unread = bytes.dropFirst(8)
    var exifChunk: ArraySlice<UInt8>?
    while unread.count >= 12 {
      let length = unread.prefix(4).bigEndian
      let type = String(decoding: unread.dropFirst(4).prefix(4), as: UTF8.self)
      let body = unread.dropFirst(8).prefix(length)
      if ["IHDR", "PLTE", "tRNS", "IDAT"].contains(type) { picture.append(body) }
      if ["acTL", "fcTL", "fdAT"].contains(type) { rest.append(body) }
      if Self.drawingChunks.contains(type) { drawing.append(unread.prefix(12 + length)) }
      if type == "eXIf" { exifChunk = body }
      text.add(body, ofType: type)
      unread = unread.dropFirst(12 + length)
      guard type == "IEND" else { continue }
      rest.append(unread.withoutPadding)
      break
    }
    exif = text.completing(exifChunk.map(Exif.init(tiff:)))
  }

  var xmp: ArraySlice<UInt8>? { text.xmp }
  var bare: [UInt8]? { bytes.prefix(8) + Array(drawing.joined()) }
  var iptc: ArraySlice<UInt8>? { text.iptc }

  func hashContent(into hasher: ContentHasher) {
    for part in picture { hasher.add(part) }
  }

  func memoryToDecode(longSide side: Int) -> Int { storedSize.pixelCount * 3 }

  func decode(longSide side: Int) throws -> (Bitmap, profile: [UInt8]) {
    var job = likeness_png_job()
    defer { free(job.profile) }
    let picture = try Bitmap(width: storedSize.width, height: storedSize.height) { pixels in
      try bytes.withUnsafeBufferPointer { buffer in
        job.rest = buffer.baseAddress
        job.rest_count = buffer.count
        guard !likeness_png_decode(&job, UInt32(storedSize.width), UInt32(storedSize.height), pixels) else { return }
        let reason = withUnsafePointer(to: job) { String(cString: likeness_png_error($0)) }
        throw reason.contains("memory") ? Problem.outOfMemory : Problem("the PNG picture is damaged (\(reason))")
      }
    }
    return (picture, Array(UnsafeBufferPointer(start: job.profile, count: job.profile_count)))
  }
}

extension Bitmap {
  package func png() throws -> [UInt8] {
    var output: UnsafeMutablePointer<CChar>?
    var size: Int = 0
    defer { free(output) }
    let isWritten = try withUnsafeMutablePointer(to: &output) { output in
      try withUnsafeMutablePointer(to: &size) { size in
        let stream = try allocated(open_memstream(output, size))
        defer { fclose(stream) }
        return likeness_png_encode(pixels, UInt32(width), UInt32(height), stream)
      }
    }
    guard isWritten else { throw Problem.outOfMemory }
    return Array(UnsafeRawBufferPointer(start: output, count: size))
  }
}
