import Basics
import CPNG

/// The text chunks of a PNG. ImageMagick, GIMP and exiv2 keep EXIF, IPTC and XMP in them, in hexadecimal.
struct PNGText {
  private static let keys: Set<String> = [
    "xml:com.adobe.xmp", "title", "description", "creation time", "raw profile type exif", "raw profile type app1",
    "raw profile type xmp", "raw profile type iptc", "raw profile type 8bim",
  ]

  private var chunks: [String: (body: ArraySlice<UInt8>, isCompressed: Bool)] = [:]

  /// Keeps a text chunk if its key is of interest. Chunks of any other type are ignored.
  mutating func add(_ body: ArraySlice<UInt8>, ofType type: String) {
    guard ["tEXt", "zTXt", "iTXt"].contains(type) else { return }
    let name = body.prefix(80).prefix { $0 != 0 }
    let key = String(decoding: name, as: UTF8.self).lowercased()
    guard Self.keys.contains(key) else { return }
    let rest = body.dropFirst(name.count + 1)
    switch type {
    case "tEXt": chunks[key] = (rest, false)
    case "zTXt": chunks[key] = (rest.dropFirst(), true)
    default:
      // Two bytes about compression are followed by a language and a translated key.
      let fields = rest.dropFirst(2).split(separator: 0, maxSplits: 2, omittingEmptySubsequences: false)
      chunks[key] = (fields[safe: 2] ?? [], rest.first == 1)
    }
  }

  var xmp: ArraySlice<UInt8>? { contents("xml:com.adobe.xmp") ?? profile("xmp") }

  var iptc: ArraySlice<UInt8>? {
    (profile("iptc") ?? profile("8bim")).map { PhotoshopResources($0)[.iptc] ?? $0 }
  }

  /// Returns the picture's own EXIF, with whatever it lacks filled in from the text chunks.
  func completing(_ own: Exif?) -> Exif {
    var exif = own ?? (profile("exif") ?? profile("app1")).map(Exif.init(tiff:)) ?? Exif()
    // Viewers ignore an orientation in a text chunk, so we do too.
    exif.orientation = own?.orientation
    exif.digitized = exif.digitized ?? contents("creation time").flatMap(Exif.text).flatMap(LocalTime.init(parsing:))
    exif.title = exif.title ?? contents("title").flatMap(Exif.text)
    exif.caption = exif.caption ?? contents("description").flatMap(Exif.text)
    return exif
  }

  /// Decodes a "raw profile". It has one line for its name and one for its length, and then hexadecimal digits.
  private func profile(_ kind: String) -> ArraySlice<UInt8>? {
    guard let lines = contents("raw profile type " + kind)?.split(separator: UInt8(ascii: "\n"), maxSplits: 2),
      lines.count == 3
    else { return nil }
    let digits = lines[2].compactMap { Character(Unicode.Scalar($0)).hexDigitValue.map(UInt8.init) }
    return stride(from: 1, to: digits.count, by: 2).map { digits[$0 - 1] << 4 | digits[$0] }[...]
  }

  /// Returns a chunk's text, or nil if it is missing, damaged, or larger than the limit when decompressed.
  private func contents(_ key: String) -> ArraySlice<UInt8>? {
    guard let chunk = chunks[key] else { return nil }
    guard chunk.isCompressed else { return chunk.body.prefix(Limits.metadataBytes + 1) }
    // The buffer is large, but pages that are never written take no memory.
    let buffer = UnsafeMutableBufferPointer<UInt8>.allocate(capacity: Limits.metadataBytes)
    defer { buffer.deallocate() }
    var count = uLongf(buffer.count)
    guard uncompress(buffer.baseAddress, &count, Array(chunk.body), uLong(chunk.body.count)) == Z_OK else { return nil }
    return ArraySlice(buffer.prefix(Int(count)))
  }
}
