import Basics
import CTurboJPEG
import Platform

/// Decodes JPEG with TurboJPEG.
struct JPEGCodec: PhotoCodec {
  let storedSize: PixelSize
  let exif: Exif
  let bytes: [UInt8]
  private let segments: JPEGSegments
  private let isCMYK: Bool

  init(bytes: [UInt8]) throws {
    let handle = tjInitDecompress()
    defer { tjDestroy(handle) }
    var width: Int32 = 0
    var height: Int32 = 0
    var sampling: Int32 = 0
    var space: Int32 = 0
    let status = tjDecompressHeader3(handle, bytes, UInt(bytes.count), &width, &height, &sampling, &space)
    guard width > 0, height > 0 else {
      throw status == 0 ? Problem("the JPEG ends before its picture starts") : Self.problem(handle)
    }
    self.bytes = bytes
    segments = JPEGSegments(bytes)
    exif = segments.exif.map { Exif(tiff: bytes[$0]) } ?? Exif()
    storedSize = PixelSize(width: Int(width), height: Int(height))
    isCMYK = space == TJCS_CMYK.rawValue || space == TJCS_YCCK.rawValue
  }

  var xmp: ArraySlice<UInt8>? { segments.xmp.map { bytes[$0] } }
  var iptc: ArraySlice<UInt8>? { PhotoshopResources(segments.photoshopResources.flatMap { bytes[$0] }[...])[.iptc] }

  var colourCoding: ColourCoding { exif.isAdobeRGB && segments.colourProfile.isEmpty && !isCMYK ? .adobeRGB : .usual }

  func hashContent(into hasher: ContentHasher) {
    for range in segments.picture { hasher.add(bytes[range]) }
  }

  var rest: [ArraySlice<UInt8>] { [bytes[(segments.end ?? bytes.count)...].withoutPadding] }

  var provenance: Provenance {
    Provenance(encoding: .jpeg, isCutOff: segments.end == nil, coarseness: segments.coarseness)
  }

  /// A progressive JPEG keeps all its coefficients in memory, at two bytes each, until its last scan.
  func memoryToDecode(longSide side: Int) -> Int {
    let coefficients = segments.scanCount > 1 ? storedSize.pixelCount * 6 : 0
    let divisor = divisor(for: side)
    return coefficients + storedSize.pixelCount / (divisor * divisor) * 7
  }

  /// Returns by how much to scale down while decoding. Only these scales have vectorized inverse transforms.
  private func divisor(for side: Int) -> Int { [8, 4, 2].first { storedSize.longSide / $0 >= side } ?? 1 }

  func decode(longSide side: Int) throws -> (Bitmap, profile: [UInt8]) {
    let divisor = divisor(for: side)
    let width = (storedSize.width + divisor - 1) / divisor
    let height = (storedSize.height + divisor - 1) / divisor
    var samples = Memory.zeros(count: width * height * (isCMYK ? 4 : 3))
    let handle = tjInitDecompress()
    defer { tjDestroy(handle) }
    let status = tjDecompress2(
      handle, bytes, UInt(bytes.count), &samples, Int32(width), 0, Int32(height),
      (isCMYK ? TJPF_CMYK : TJPF_RGB).rawValue,
      TJFLAG_LIMITSCANS | (divisor > 1 ? TJFLAG_FASTUPSAMPLE : 0))
    // A truncated file gives only a warning, and the part that it has is worth showing. An error that follows a warning
    // is reported as a warning too, but leaves the pixels black.
    if status != 0 && (tjGetErrorCode(handle) != TJERR_WARNING.rawValue || samples.allSatisfy { $0 == 0 }) {
      throw Self.problem(handle)
    }
    let profile = colourCoding == .adobeRGB ? ColourProfile.adobeRGB : segments.colourProfile.flatMap { bytes[$0] }
    if isCMYK {
      return (ColourProfile.bitmap(invertedCMYK: samples, width: width, height: height, profile: profile), [])
    }
    return (Bitmap(width: width, height: height, pixels: samples), profile)
  }

  fileprivate static func problem(_ handle: tjhandle?) -> Problem {
    let reason = String(cString: tjGetErrorStr2(handle))
    // TurboJPEG has no error code for running out of memory.
    if reason.lowercased().contains("memory") { return .outOfMemory }
    return Problem("the JPEG is damaged or of an unsupported kind (\(reason))")
  }
}

extension Bitmap {
  /// Decodes a thumbnail or crop that `jpeg()` wrote.
  package init(jpeg: [UInt8]) throws {
    let codec = try JPEGCodec(bytes: jpeg)
    try Limits.check(codec.storedSize)
    self = try codec.decode(longSide: .max).0
  }

  package func jpeg(quality: Int = 82) throws -> [UInt8] {
    let handle = tjInitCompress()
    var output: UnsafeMutablePointer<UInt8>?
    var size: UInt = 0
    defer {
      tjFree(output)
      tjDestroy(handle)
    }
    let status = tjCompress2(
      handle, pixels, Int32(width), 0, Int32(height), TJPF_RGB.rawValue, &output, &size, Int32(TJSAMP_420.rawValue),
      Int32(quality), 0)
    guard status == 0 else { throw Problem("cannot encode a JPEG: \(String(cString: tjGetErrorStr2(handle)))") }
    return Array(UnsafeBufferPointer(start: output, count: Int(size)))
  }
}
