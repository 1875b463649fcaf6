import Basics
import Platform

/// A still picture whose header has been read. Its pixels are decoded on request.
package struct Photo: Sendable {
  package let path: BytePath
  /// The content ID that releases before 1.4 gave it, where that differs.
  package let formerContentID: String?
  /// Stops its decodes.
  package var cancellation: Cancellation
  private let codec: any PhotoCodec
  private let memory: MemoryBudget.Share

  /// Reads the whole file, once there is room for it in the memory that decodes share. Blocks.
  package init(reading path: BytePath, cancellation: Cancellation) throws {
    let file = try File(reading: path)
    let size = try file.status.size
    guard size > 0 else { throw MediaError(path, "the file is empty") }
    guard let format = try MediaFormat(file), format != .video else {
      throw MediaError(path, "it is not a picture of a supported kind")
    }
    guard size <= Limits.photoBytes else {
      throw MediaError(path, "it is above the limit of \(Limits.photoBytes.asByteSize)")
    }
    self.path = path
    self.cancellation = cancellation
    memory = try DecodeMemory.shareOfFiles(size, cancellation: cancellation)
    (codec, formerContentID) = try MediaError.naming(path) {
      try DecodeMemory.checkAvailable(size)
      var codec = try Self.codec(for: format, bytes: file.read(count: size))
      var formerContentID: String?
      if format == .tiff, let raw = codec as? RawCodec, let scan = raw.asPlainTIFF(named: path) {
        formerContentID = ContentID.of(raw)
        codec = scan
      }
      try Limits.check(codec.storedSize, megapixels: codec.megapixelLimit)
      return (codec, formerContentID)
    }
  }

  private static func codec(for format: MediaFormat, bytes: [UInt8]) throws -> any PhotoCodec {
    switch format {
    case .jpeg: try JPEGCodec(bytes: bytes)
    case .png: PNGCodec(bytes: bytes)
    case .gif: try SimpleCodec(gif: bytes)
    case .bmp: try SimpleCodec(bmp: bytes)
    case .webp: try WebPCodec(bytes: bytes)
    case .heif: try HEIFCodec(bytes: bytes)
    case .jxl: try JXLCodec(bytes: bytes)
    case .psd: try SimpleCodec(psd: bytes)
    case .jpeg2000: try SimpleCodec(jpeg2000: bytes)
    // Most RAW files are TIFF files on the outside.
    case .tiff: try (try? RawCodec(bytes: bytes)) ?? TIFFCodec(bytes: bytes)
    case .raw, .video: try RawCodec(bytes: bytes)
    }
  }

  package var exif: Exif { codec.exif }
  package var orientation: Orientation { exif.orientation ?? .upright }
  package var size: PixelSize { orientation.apply(to: codec.storedSize) }
  /// Whether a larger decode costs little more than a small one has.
  package var decodesAtScale: Bool { codec is JPEGCodec }

  /// The embedded XMP packet.
  package var xmp: [UInt8]? { codec.xmp.map(Array.init) }

  package var iptc: IPTC { IPTC(records: codec.iptc) }

  /// Identifies the picture whatever its name, place and tags.
  package var contentID: String { ContentID.of(codec) }

  /// Tells apart files that share a content ID: the hash of later pages and frames, an appended video or a sensor's
  /// data. It is empty where the file has none of those, and tags do not change it.
  package var restID: String {
    let parts = codec.rest.filter { !$0.isEmpty }
    guard !parts.isEmpty else { return "" }
    let hasher = ContentHasher()
    for part in parts { hasher.add(part) }
    return hasher.digest
  }

  /// Its `restID` covers most of the file, and so takes a moment.
  package var isRaw: Bool { codec is RawCodec }

  package var provenance: Provenance {
    var provenance = codec.provenance
    provenance.statedLongSide = exif.statedLongSide
    return provenance
  }

  /// Upright sRGB pixels, at a cheap scale whose long side is at least `side`, where the picture has that many.
  package func decode(longSide side: Int) throws -> Bitmap {
    try planes(showing: .whole, longSide: side)?.cutout(around: .whole).bitmap ?? decodeWhole(longSide: side)
  }

  /// A part of the upright picture, in sRGB. Of a picture in tiles, only those of that part are decoded.
  package func decode(_ region: Box, to target: PixelSize) throws -> Bitmap {
    let side = Int(Double(size.longSide) * Double(target.width) / Double(max(size.part(region).width, 1)))
    let source: any PixelSource = try planes(showing: region, longSide: side) ?? decodeStored(longSide: side) { $0 }
    return try source.part(region, at: target)
  }

  /// A JPEG's own picture data and orientation, with these tags in place of its metadata. Nil for any other format.
  package func jpeg(taggedOnlyWith tags: Exif) throws -> [UInt8]? {
    var tags = tags
    tags.orientation = orientation
    return try (codec as? JPEGCodec).map { try tags.replacingMetadata(ofJPEG: $0.bytes) }
  }

  /// A PNG, GIF or WebP file built again from the parts that draw it, and no other. Nil for any other format, and
  /// where a tag turns the picture.
  package var bare: [UInt8]? { orientation == .upright ? codec.bare : nil }

  /// The small copy that a HEIC has of itself, if it has one of this size or more, and of the picture's shape.
  package func preview(longSide side: Int) throws -> Bitmap? {
    let fitting = ((codec as? HEIFCodec)?.previews ?? []).filter {
      $0.size.longSide >= side && abs($0.size.aspect / size.aspect - 1) < 0.02
    }
    guard let preview = fitting.min(on: \.size.longSide) else { return nil }
    return try planes(of: preview, showing: .whole, longSide: .max)?.cutout(around: .whole).bitmap
  }

  /// Nil for a picture that only `decodeWhole` can give.
  package func planes(showing region: Box, longSide side: Int) throws -> ScaledPlanes? {
    try (codec as? HEIFCodec)?.tiled.flatMap { try planes(of: $0, showing: region, longSide: side) }
  }

  private func planes(of tiled: TiledPicture, showing region: Box, longSide side: Int) throws -> ScaledPlanes? {
    try MediaError.naming(path) {
      do {
        let planes = try PlanarPicture(tiled, showing: region, cancellation: cancellation)
        return ScaledPlanes(planes: planes, size: tiled.size.limited(toLongSide: max(side, 1)), path: path)
      } catch is Problem {
        // libheif may still make sense of it, and else it says what is wrong.
        return nil
      }
    }
  }

  /// As `decode`, but by the format's own library whatever the layout.
  package func decodeWhole(longSide side: Int) throws -> Bitmap { try decodeStored(longSide: side) { $0.finished() } }

  /// `use` runs within the decode's share of the memory.
  func decodeStored<Result>(longSide side: Int, _ use: (consuming StoredPicture) -> Result) throws -> Result {
    let cost = codec.memoryToDecode(longSide: side)
    return try DecodeMemory.holdingPixels(cost, cancellation: cancellation) {
      try MediaError.naming(path) {
        try DecodeMemory.checkAvailable(cost)
        var (pixels, profile) = try codec.decode(longSide: side)
        if !decodesAtScale && pixels.size.longSide / 2 > side { pixels = pixels.limited(toLongSide: max(side, 1) * 2) }
        let turn = codec.decodesUpright ? .upright : orientation
        return use(StoredPicture(pixels: consume pixels, profile: profile, orientation: turn))
      }
    }
  }
}

extension Photo {
  /// Holds the file's share of the memory for just as long as `body` runs. Blocks.
  package static func open<Result>(
    _ path: BytePath, cancellation: Cancellation, _ body: (Photo) throws -> Result
  ) throws -> Result {
    try body(Photo(reading: path, cancellation: cancellation))
  }

  /// Quicker than opening the photo: of a JPEG only the start is read, and of a RAW file only its time. Blocks.
  package static func exif(ofFileAt path: BytePath, cancellation: Cancellation) throws -> Exif {
    let file = try File(reading: path)
    let format = try MediaFormat(file)
    if format == .jpeg, case let start = try file.read(count: 1 << 17), let range = JPEGSegments(start).exif {
      return try MediaError.naming(path) { Exif(tiff: start[range]) }
    }
    guard format != .jpeg, MediaFormat.rawExtensions.contains(path.fileExtension) else {
      return try open(path, cancellation: cancellation) { $0.exif }
    }
    var exif = Exif()
    exif.original = try MediaError.naming(path) { try RawCodec.timeOfTaking(in: file) }
    return exif
  }

  /// Frees the decoders that are kept between files.
  package static func freeIdleDecoders() { TileDecoder.freeIdle() }
}

enum ContentID {
  /// Names are anchored to content IDs. A change to what is hashed needs a new prefix, and a migration of the anchors.
  static func text(_ hasher: ContentHasher) -> String { "1" + hasher.digest }

  static func of(_ codec: any PhotoCodec) -> String {
    let hasher = ContentHasher()
    codec.hashContent(into: hasher)
    return text(hasher)
  }
}

/// One picture format. Errors are `Problem`s that give the cause alone.
protocol PhotoCodec: Sendable {
  var storedSize: PixelSize { get }
  var exif: Exif { get }
  var xmp: ArraySlice<UInt8>? { get }
  var iptc: ArraySlice<UInt8>? { get }
  /// Whether `decode` has applied the orientation already.
  var decodesUpright: Bool { get }
  var megapixelLimit: Int { get }
  /// Adds what makes the picture, and no metadata.
  func hashContent(into hasher: ContentHasher)
  /// What else the file shows or plays, which `hashContent` leaves out.
  var rest: [ArraySlice<UInt8>] { get }
  var provenance: Provenance { get }
  var bare: [UInt8]? { get }
  /// About the most bytes that `decode` takes at once, its library's included.
  func memoryToDecode(longSide side: Int) -> Int
  /// With the ICC profile that the pixels are in; none means sRGB.
  func decode(longSide side: Int) throws -> (Bitmap, profile: [UInt8])
}

extension PhotoCodec {
  var iptc: ArraySlice<UInt8>? { nil }
  var rest: [ArraySlice<UInt8>] { [] }
  var bare: [UInt8]? { nil }
  var provenance: Provenance { Provenance(encoding: self is RawCodec ? .raw : .other) }
  var decodesUpright: Bool { false }
  var megapixelLimit: Int { Limits.megapixels }
}

extension Bitmap {
  /// Lays RGBA pixels on white, which is what transparent pictures are mostly drawn for.
  init(rgba: UnsafePointer<UInt8>, size: PixelSize, stride: Int, isPremultiplied: Bool = false) {
    self.init(width: size.width, height: size.height) { output in
      for y in 0..<size.height {
        for x in 0..<size.width {
          let source = rgba + y * stride + x * 4
          let target = output + (y * size.width + x) * 3
          let alpha = Int(source[3])
          for channel in 0..<3 {
            let colour = isPremultiplied || alpha == 255 ? Int(source[channel]) : Int(source[channel]) * alpha / 255
            target[channel] = UInt8(clamping: colour + 255 - alpha)
          }
        }
      }
    }
  }
}

extension ArraySlice<UInt8> {
  /// Cameras and recovery tools pad a file with zeros.
  var withoutPadding: ArraySlice<UInt8> { self[..<(lastIndex { $0 != 0 }.map { $0 + 1 } ?? startIndex)] }
}
