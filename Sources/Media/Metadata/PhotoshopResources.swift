/// The numbered blocks in which Photoshop keeps metadata, both in its own files and in those of other formats.
struct PhotoshopResources {
  enum Kind: Int {
    case iptc = 1028
    case colourProfile = 1039
    case exif = 1058
    case xmp = 1060
  }

  private var blocks: [Kind: ArraySlice<UInt8>] = [:]

  /// Accepts any bytes, and stops at the first block that is not valid.
  init(_ bytes: ArraySlice<UInt8>) {
    var rest = bytes
    while rest.count >= 12 && rest.starts(with: "8BIM".utf8) {
      let number = rest.dropFirst(4).prefix(2).bigEndian
      // The name with its length byte, and the body, are each padded to an even length.
      let nameLength = (rest.dropFirst(6).prefix(1).bigEndian + 2) / 2 * 2
      rest = rest.dropFirst(6 + nameLength)
      let length = rest.prefix(4).bigEndian
      if let kind = Kind(rawValue: number) { blocks[kind] = rest.dropFirst(4).prefix(length) }
      rest = rest.dropFirst(4 + length + length % 2)
    }
  }

  subscript(kind: Kind) -> ArraySlice<UInt8>? { blocks[kind] }
}
