import Basics
import CExif

package struct Exif: Sendable {
  package var orientation: Orientation?
  package var taken: LocalTime?
  package var camera: String?

  init() {}

  init(tiff: ArraySlice<UInt8>) {
    guard let data = exif_data_new() else { return }
    defer { exif_data_unref(data) }
    // Following the specification would make libexif invent the tags that a file lacks.
    exif_data_unset_option(data, EXIF_DATA_OPTION_FOLLOW_SPECIFICATION)
    // Some containers keep JPEG's signature in front, and some do not.
    let signature = Array("Exif\0\0".utf8)
    let block = (tiff.starts(with: signature) ? [] : signature) + tiff.prefix(Limits.metadataBytes)
    exif_data_load_data(data, block, UInt32(block.count))

    func text(_ tag: ExifTag) -> String? {
      guard let entry = likeness_exif_entry(data, tag)?.pointee, entry.format == EXIF_FORMAT_ASCII else { return nil }
      let bytes = UnsafeBufferPointer(start: entry.data, count: Int(entry.size)).prefix { $0 != 0 }
      let text = String(decoding: bytes, as: UTF8.self).trimmed
      return text.isEmpty ? nil : text
    }

    // The thumbnail's directory has an orientation of its own, so only the first directory counts.
    if let entry = exif_content_get_entry(data.pointee.ifd.0, EXIF_TAG_ORIENTATION)?.pointee, entry.size >= 2 {
      let order = exif_data_get_byte_order(data)
      let isLong = entry.format == EXIF_FORMAT_LONG && entry.size >= 4
      orientation = Orientation(
        rawValue: isLong ? Int(exif_get_long(entry.data, order)) : Int(exif_get_short(entry.data, order)))
    }
    taken =
      [EXIF_TAG_DATE_TIME_ORIGINAL, EXIF_TAG_DATE_TIME_DIGITIZED, EXIF_TAG_DATE_TIME]
      .compactMap { text($0).flatMap(LocalTime.init(parsing:)) }.first
    camera = Self.camera(make: text(EXIF_TAG_MAKE), model: text(EXIF_TAG_MODEL))
  }

  /// Many models repeat their maker's name.
  static func camera(make: String?, model: String?) -> String? {
    guard let model, let brand = make?.split(separator: " ").first else { return model ?? make }
    return model.lowercased().hasPrefix(brand.lowercased()) ? model : "\(brand) \(model)"
  }
}
