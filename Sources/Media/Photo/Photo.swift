import Basics
import Platform

/// A still picture whose header has been read. Its pixels are decoded on request.
package struct Photo: Sendable {
  package let path: BytePath
  package let exif: Exif
  private let codec: any PhotoCodec

  package init(path: BytePath) throws {
    self.path = path
    codec = try MediaError.naming(path) {
      let file = try File(reading: path)
      let size = try file.status.size
      guard size > 0 else { throw Problem("the file is empty") }
      guard size <= Limits.photoBytes else { throw Problem("it is above the limit of \(Limits.photoBytes.asByteSize)") }
      guard try file.read(count: 3) == [0xFF, 0xD8, 0xFF] else { throw Problem("it is not a JPEG picture") }
      let codec = try JPEGCodec(bytes: file.read(count: size))
      try Limits.check(codec.storedSize)
      return codec
    }
    exif = codec.exif.map(Exif.init(tiff:)) ?? Exif()
  }

  package var orientation: Orientation { exif.orientation ?? .upright }
  package var size: PixelSize { orientation.apply(to: codec.storedSize) }

  /// Identifies the picture whatever its name, place and tags.
  package var contentID: String {
    let hasher = ContentHasher()
    codec.hashContent(into: hasher)
    return ContentID.text(hasher)
  }

  /// Upright sRGB pixels, at the cheapest scale whose long side is at least `side`, where the picture has that many.
  package func decode(longSide side: Int) throws -> Bitmap {
    try MediaError.naming(path) { orientation.apply(to: try codec.decode(longSide: side)) }
  }
}

enum ContentID {
  /// Names are anchored to content IDs. A change to what is hashed needs a new prefix, and a migration of the anchors.
  static func text(_ hasher: ContentHasher) -> String { "1" + hasher.digest }
}

/// One picture format. Errors are `Problem`s that give the cause alone.
protocol PhotoCodec: Sendable {
  var storedSize: PixelSize { get }
  /// EXIF data from its TIFF header on.
  var exif: ArraySlice<UInt8>? { get }
  /// Adds what makes the picture, and no metadata.
  func hashContent(into hasher: ContentHasher)
  /// In stored order, in sRGB.
  func decode(longSide side: Int) throws -> Bitmap
}
