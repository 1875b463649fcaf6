import Basics
import CHeif
import Platform

/// Decodes HEIC and AVIF with libheif. libheif turns the picture as the container says, and the EXIF orientation only
/// repeats that.
struct HEIFCodec: PhotoCodec {
  private static let setUp: Void = { _ = heif_init(nil) }()

  static func hasDecoder(for format: heif_compression_format) -> Bool {
    setUp
    return heif_have_decoder_for_format(format) != 0
  }

  let storedSize: PixelSize
  let exif: Exif
  let decodesUpright = true
  private let bytes: [UInt8]
  private let layout: HEIFLayout

  init(bytes original: [UInt8]) throws {
    layout = HEIFLayout(original)
    var bytes = original
    // iOS 18 ties depth and gain maps to several items at once, which libheif 1.15 refuses. We do not need those
    // references, so they get an unknown type, which libheif ignores.
    for reference in layout.references where ["auxl", "cdsc"].contains(reference.type) && reference.to.count > 1 {
      bytes.replaceSubrange(reference.start + 4..<reference.start + 8, with: "skip".utf8)
    }
    self.bytes = bytes
    var exif = layout.exif.map(Exif.init(tiff:)) ?? Exif()
    let orientation = layout.items[layout.primaryID]?.orientation ?? .upright
    exif.orientation = orientation
    self.exif = exif
    let upright = try Self.open(bytes) {
      PixelSize(width: Int(heif_image_handle_get_width($0)), height: Int(heif_image_handle_get_height($0)))
    }
    storedSize = orientation.apply(to: upright)
  }

  /// The picture as tiles that FFmpeg can decode, or nil if its layout is left to libheif.
  var tiled: TiledPicture? {
    TiledPicture(item: layout.primaryID, in: layout).flatMap { $0.aperture.size == storedSize ? $0 : nil }
  }

  /// The thumbnails that are embedded in the file.
  var previews: [TiledPicture] {
    layout.referrers(to: layout.primaryID, by: "thmb").prefix(8).compactMap { TiledPicture(item: $0, in: layout) }
  }

  var xmp: ArraySlice<UInt8>? { layout.xmp }

  /// An AVIF does not count as a HEIC original, because no camera writes AVIF.
  var provenance: Provenance { Provenance(encoding: bytes.dropFirst(8).starts(with: "avi".utf8) ? .other : .heic) }

  func hashContent(into hasher: ContentHasher) { for part in layout.picture { hasher.add(part) } }

  /// The data outside the picture. A motion photo's video is in a box of its own or follows the last box, and an
  /// animation's frames are in `mdat`.
  var rest: [ArraySlice<UInt8>] {
    let boxes = ISOBox.all(in: bytes[...])
    let isAnimation = boxes.contains { $0.type == "moov" }
    let known = ["ftyp", "meta", "free", "skip", "uuid", isAnimation ? "moov" : "mdat"]
    let trailer = bytes[(boxes.last?.body.upperBound ?? 0)...].withoutPadding
    return boxes.filter { !known.contains($0.type) }.map { bytes[$0.body] } + [trailer]
  }

  /// Counts three bytes a pixel each for the decoded planes, for libheif's RGB, and for the result.
  func memoryToDecode(longSide side: Int) -> Int { storedSize.pixelCount * 9 }

  func decode(longSide side: Int) throws -> (Bitmap, profile: [UInt8]) {
    try Self.open(bytes) { handle in
      var nclx: UnsafeMutablePointer<heif_color_profile_nclx>?
      _ = heif_image_handle_get_nclx_color_profile(handle, &nclx)
      let primaries = Int(nclx?.pointee.color_primaries.rawValue ?? 1)
      let transfer = Int(nclx?.pointee.transfer_characteristics.rawValue ?? 13)
      heif_nclx_color_profile_free(nclx)
      let bits = Int(heif_image_handle_get_luma_bits_per_pixel(handle))
      let hasAlpha = heif_image_handle_has_alpha_channel(handle) != 0
      let curve = (10...16).contains(bits) ? ToneMap.Curve(transfer: transfer) : nil

      var image: OpaquePointer?
      let chroma =
        curve != nil
        ? heif_chroma_interleaved_RRGGBB_LE : hasAlpha ? heif_chroma_interleaved_RGBA : heif_chroma_interleaved_RGB
      try Self.check(heif_decode_image(handle, &image, heif_colorspace_RGB, chroma, nil))
      defer { heif_image_release(image) }
      try Self.check(likeness_heif_tile_error(image))
      let size = PixelSize(
        width: Int(heif_image_get_width(image, heif_channel_interleaved)),
        height: Int(heif_image_get_height(image, heif_channel_interleaved)))
      try Limits.check(size)
      var stride: Int32 = 0
      let rows = try allocated(heif_image_get_plane_readonly(image, heif_channel_interleaved, &stride))
      var profile = [UInt8](
        repeating: 0, count: min(heif_image_handle_get_raw_color_profile_size(handle), Limits.photoBytes))
      if profile.isEmpty {
        profile = ColourProfile.profile(primaries: primaries)
      } else {
        _ = heif_image_handle_get_raw_color_profile(handle, &profile)
      }
      if hasAlpha && curve == nil { return (Bitmap(rgba: rows, size: size, stride: Int(stride)), profile) }
      let picture = Bitmap(width: size.width, height: size.height) { output in
        for y in 0..<size.height {
          let source = rows + y * Int(stride)
          let target = output + y * size.width * 3
          guard let curve else {
            target.update(from: source, count: size.width * 3)
            continue
          }
          ToneMap.convert(source, count: size.width, bits: bits, curve: curve, primaries: primaries, into: target)
        }
      }
      return (picture, curve == nil ? profile : [])
    }
  }

  private static func open<Result>(_ bytes: [UInt8], _ body: (OpaquePointer?) throws -> Result) throws -> Result {
    setUp
    return try bytes.withUnsafeBytes { buffer in
      let context = heif_context_alloc()
      defer { heif_context_free(context) }
      likeness_heif_allow_pixels(context, UInt64(Limits.megapixels) * 1_000_000)
      try check(heif_context_read_from_memory_without_copy(context, buffer.baseAddress, buffer.count, nil))
      var handle: OpaquePointer?
      try check(heif_context_get_primary_image_handle(context, &handle))
      defer { heif_image_handle_release(handle) }
      return try body(handle)
    }
  }

  private static func check(_ error: heif_error) throws {
    guard error.code != heif_error_Ok else { return }
    let reason = String(cString: error.message).trimmed
    if error.code == heif_error_Plugin_loading_error || error.subcode == heif_suberror_Unsupported_codec {
      throw Problem("libheif has no decoder for it; install its plug-in (\(reason))", mayPass: true)
    }
    if error.code == heif_error_Memory_allocation_error && error.subcode != heif_suberror_Security_limit_exceeded {
      throw Problem.outOfMemory
    }
    throw Problem("the HEIF picture is damaged or of an unsupported kind (\(reason))")
  }
}
