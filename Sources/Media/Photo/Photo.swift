import Basics
import Platform

/// A still picture whose header has been read. Its pixels are decoded on request.
package struct Photo: Sendable {
  package let path: BytePath
  /// The content ID that releases before 1.4 gave this photo, if that differs. Decisions may still be anchored to it.
  package let formerContentID: String?
  /// Cancelling this stops the photo's decodes.
  package var cancellation: Cancellation
  /// The orientation that a sidecar gives in the place of the file's own.
  package var turnedTo: Orientation?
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
  package var ownOrientation: Orientation { exif.orientation ?? .upright }
  package var orientation: Orientation { turnedTo ?? ownOrientation }
  /// The turn that is left to do once the file's own orientation has been applied.
  private var furtherTurn: Orientation { turnedTo.map(ownOrientation.inverse.followed) ?? .upright }
  package var size: PixelSize { orientation.apply(to: codec.storedSize) }
  /// Whether a large decode costs little more than a small one.
  package var decodesAtScale: Bool { codec is JPEGCodec }

  /// Whether the format's own library applies the orientation, as that of HEIF does.
  package var isTurnedByDecoder: Bool { codec.decodesUpright }
  /// The embedded XMP packet.
  package var xmp: [UInt8]? { codec.xmp.map(Array.init) }

  package var iptc: IPTC { IPTC(records: codec.iptc) }

  /// Identifies the picture, whatever its name, folder and tags.
  package var contentID: String { ContentID.of(codec) }

  /// Tells apart files that share a content ID. It is the hash of any later pages and frames, appended video or sensor
  /// data. It is empty if the file has none of those, and tags do not change it.
  package var restID: String {
    let parts = codec.rest.filter { !$0.isEmpty }
    guard !parts.isEmpty else { return "" }
    let hasher = ContentHasher()
    for part in parts { hasher.add(part) }
    return hasher.digest
  }

  /// Whether this is a RAW file. Its `restID` covers most of the file, and so is slow to compute.
  package var isRaw: Bool { codec is RawCodec }

  package var colourCoding: ColourCoding { codec.colourCoding }

  package var provenance: Provenance {
    var provenance = codec.provenance
    provenance.statedLongSide = exif.statedLongSide
    return provenance
  }

  /// Returns upright sRGB pixels, at a scale that is cheap to decode. The long side is at least `side`, if the picture
  /// is that large.
  package func decode(longSide side: Int) throws -> Bitmap {
    try planes(showing: .whole, longSide: side)?.cutout(around: .whole).bitmap ?? decodeWhole(longSide: side)
  }

  /// Returns a part of the upright picture, in sRGB. If the picture is tiled, only the tiles of that part are decoded.
  package func decode(_ region: Box, to target: PixelSize) throws -> Bitmap {
    let side = Int(Double(size.longSide) * Double(target.width) / Double(max(size.part(region).width, 1)))
    let source: any PixelSource = try planes(showing: region, longSide: side) ?? decodeStored(longSide: side) { $0 }
    return try source.part(region, at: target)
  }

  /// Returns a JPEG with its own picture data and orientation, and these tags instead of its metadata. Returns nil for
  /// other formats.
  package func jpeg(taggedOnlyWith tags: Exif) throws -> [UInt8]? {
    var tags = tags
    tags.orientation = orientation
    return try (codec as? JPEGCodec).map { try tags.replacingMetadata(ofJPEG: $0.bytes) }
  }

  /// A PNG, GIF or WebP file rebuilt from only the parts that draw it. It is nil for other formats, and if a tag
  /// rotates the picture.
  package var bare: [UInt8]? { orientation == .upright ? codec.bare : nil }

  /// Returns the thumbnail embedded in a HEIC, if it has one that is at least this large and has the picture's
  /// proportions.
  package func preview(longSide side: Int) throws -> Bitmap? {
    let fitting = ((codec as? HEIFCodec)?.previews ?? []).filter {
      $0.size.longSide >= side && abs(furtherTurn.apply(to: $0.size).aspect / size.aspect - 1) < 0.02
    }
    guard let preview = fitting.min(on: \.size.longSide) else { return nil }
    return try planes(of: preview, showing: .whole, longSide: .max)?.cutout(around: .whole).bitmap
  }

  /// Decodes the tiles of a region. Returns nil if the picture can only be decoded by `decodeWhole`.
  package func planes(showing region: Box, longSide side: Int, isRough: Bool = false) throws -> ScaledPlanes? {
    try (codec as? HEIFCodec)?.tiled.flatMap { try planes(of: $0, showing: region, longSide: side, isRough: isRough) }
  }

  private func planes(of stored: TiledPicture, showing region: Box, longSide side: Int, isRough: Bool = false) throws
    -> ScaledPlanes?
  {
    var tiled = stored
    tiled.orientation = stored.orientation.followed(by: furtherTurn)
    return try MediaError.naming(path) {
      do {
        let planes = try PlanarPicture(tiled, showing: region, isRough: isRough, cancellation: cancellation)
        return ScaledPlanes(planes: planes, size: tiled.size.limited(toLongSide: max(side, 1)), path: path)
      } catch is Problem {
        // libheif may still be able to decode the file, and otherwise it says what is wrong.
        return nil
      }
    }
  }

  /// Decodes like `decode`, but always with the format's own library, even if the picture is tiled.
  package func decodeWhole(longSide side: Int) throws -> Bitmap { try decodeStored(longSide: side) { $0.finished() } }

  /// Decodes the pixels as they are stored, and passes them to `use` while the decode still holds its share of the
  /// memory.
  func decodeStored<Result>(longSide side: Int, _ use: (consuming StoredPicture) -> Result) throws -> Result {
    let cost = codec.memoryToDecode(longSide: side)
    return try DecodeMemory.holdingPixels(cost, cancellation: cancellation) {
      try MediaError.naming(path) {
        try DecodeMemory.checkAvailable(cost)
        var (pixels, profile) = try codec.decode(longSide: side)
        if !decodesAtScale && pixels.size.longSide / 2 > side { pixels = pixels.limited(toLongSide: max(side, 1) * 2) }
        let turn = codec.decodesUpright ? furtherTurn : orientation
        return use(StoredPicture(pixels: consume pixels, profile: profile, orientation: turn))
      }
    }
  }
}

extension Photo {
  /// Opens a photo, and holds the file's share of the memory only while `body` runs. Blocks.
  package static func open<Result>(
    _ path: BytePath, turnedTo orientation: Orientation? = nil, cancellation: Cancellation,
    _ body: (Photo) throws -> Result
  ) throws -> Result {
    var photo = try Photo(reading: path, cancellation: cancellation)
    photo.turnedTo = orientation
    return try body(photo)
  }

  /// Reads the EXIF tags faster than opening the photo would. Only the start of a JPEG is read, and only the time of a
  /// RAW file. Blocks.
  package static func exif(ofFileAt path: BytePath, cancellation: Cancellation) throws -> Exif {
    let file = try File(reading: path)
    let format = try MediaFormat(file)
    if format == .jpeg, case let exif = try MediaError.naming(path, { try Exif(ofJPEG: file) }), exif.original != nil {
      return exif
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

/// Makes the IDs by which a picture is known, whatever happens to its file.
enum ContentID {
  /// Decisions are anchored to content IDs. So a change to what is hashed needs a new prefix, and a migration of the
  /// anchors.
  static func text(_ hasher: ContentHasher) -> String { "1" + hasher.digest }

  static func of(_ codec: any PhotoCodec) -> String {
    let hasher = ContentHasher()
    codec.hashContent(into: hasher)
    return text(hasher)
  }
}

/// One picture format. Its errors are `Problem`s that give only the cause, without the file's name.
protocol PhotoCodec: Sendable {
  var storedSize: PixelSize { get }
  var exif: Exif { get }
  var xmp: ArraySlice<UInt8>? { get }
  var iptc: ArraySlice<UInt8>? { get }
  /// Whether `decode` has applied the orientation already.
  var decodesUpright: Bool { get }
  var megapixelLimit: Int { get }
  /// Adds the data that makes up the picture to the hash, and no metadata.
  func hashContent(into hasher: ContentHasher)
  /// Whatever else the file shows or plays, which `hashContent` leaves out.
  var rest: [ArraySlice<UInt8>] { get }
  var provenance: Provenance { get }
  var colourCoding: ColourCoding { get }
  var bare: [UInt8]? { get }
  /// Estimates the most bytes that `decode` holds at once, including those of its library.
  func memoryToDecode(longSide side: Int) -> Int
  /// Returns the pixels with their ICC profile. An empty profile means sRGB.
  func decode(longSide side: Int) throws -> (Bitmap, profile: [UInt8])
}

extension PhotoCodec {
  var iptc: ArraySlice<UInt8>? { nil }
  var rest: [ArraySlice<UInt8>] { [] }
  var bare: [UInt8]? { nil }
  var colourCoding: ColourCoding { .usual }
  var provenance: Provenance { Provenance(encoding: self is RawCodec ? .raw : .other) }
  var decodesUpright: Bool { false }
  var megapixelLimit: Int { Limits.megapixels }
}

extension Bitmap {
  /// Puts RGBA pixels on white, which is the background that most transparent pictures are drawn for.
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
  /// The bytes without trailing zeros, with which cameras and recovery tools pad a file.
  var withoutPadding: ArraySlice<UInt8> { self[..<(lastIndex { $0 != 0 }.map { $0 + 1 } ?? startIndex)] }
}
