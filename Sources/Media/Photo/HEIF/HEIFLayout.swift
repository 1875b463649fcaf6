import Basics

/// Where a HEIF file keeps its items, which libheif does not expose. The content ID needs the picture data without the
/// tags, and FFmpeg needs the tiles.
struct HEIFLayout {
  struct Reference {
    let type: String
    let from: Int
    let to: [Int]
    /// The offset of the reference's box in the file.
    let start: Int
  }

  /// Real items have fewer than ten properties. Without a limit, each byte of a hostile table would take sixty bytes of
  /// memory.
  private static let mostPropertiesOfItem = 32

  private(set) var picture: [ArraySlice<UInt8>] = []
  private(set) var exif: ArraySlice<UInt8>?
  private(set) var xmp: ArraySlice<UInt8>?
  private(set) var items: [Int: HEIFItem] = [:]
  private(set) var references: [Reference] = []
  private(set) var primaryID = 0
  private let bytes: [UInt8]

  init(_ bytes: [UInt8]) {
    self.bytes = bytes
    let meta = ISOBox.all(in: bytes[...]).first { $0.type == "meta" }.map {
      ISOBox.all(in: bytes[$0.body].dropFirst(4))
    }
    func body(_ type: String, among boxes: [ISOBox] = meta ?? []) -> ArraySlice<UInt8> {
      boxes.first { $0.type == type }.map { bytes[$0.body] } ?? []
    }

    primaryID = body("pitm").dropFirst(4).bigEndian
    readTypes(body("iinf"))
    for (id, parts) in locations(body("iloc"), inline: body("idat")).sorted(on: \.id) {
      items[id]?.parts = parts
      switch items[id]?.type {
      case "Exif": exif = exif ?? parts.first.map { $0.dropFirst(4).dropFirst($0.prefix(4).bigEndian) }
      // A gain map has a short XMP packet of its own, so the longest packet is taken to be the photo's.
      case "mime": xmp = (parts + [xmp ?? []]).max(on: \.count)
      case "uri ": break
      default: picture += parts
      }
    }
    readReferences(body("iref"))
    let properties = ISOBox.all(in: body("iprp"))
    associate(ISOBox.all(in: body("ipco", among: properties)), by: body("ipma", among: properties))
  }

  /// Returns the IDs of the items that have a reference of this type to an item. Thumbnails, for example, refer by
  /// `thmb`.
  func referrers(to id: Int, by type: String) -> [Int] {
    references.filter { $0.type == type && $0.to.contains(id) }.map(\.from)
  }

  private mutating func readTypes(_ table: ArraySlice<UInt8>) {
    for entry in ISOBox.all(in: table.dropFirst(table.first == 0 ? 6 : 8)) {
      var cursor = ByteCursor(rest: bytes[entry.body])
      let id = cursor.next(cursor.next(4) >> 24 == 3 ? 4 : 2)
      items[id] = HEIFItem(type: String(decoding: cursor.rest.dropFirst(2).prefix(4), as: UTF8.self))
    }
  }

  private mutating func readReferences(_ table: ArraySlice<UInt8>) {
    let idSize = table.first == 0 ? 2 : 4
    for box in ISOBox.all(in: table.dropFirst(4)) {
      var cursor = ByteCursor(rest: bytes[box.body])
      let from = cursor.next(idSize)
      let count = min(cursor.next(2), cursor.rest.count / idSize)
      let targets = (0..<count).map { _ in cursor.next(idSize) }
      references.append(Reference(type: box.type, from: from, to: targets, start: box.start))
    }
  }

  private func locations(_ table: ArraySlice<UInt8>, inline: ArraySlice<UInt8>) -> [(
    id: Int, parts: [ArraySlice<UInt8>]
  )] {
    var cursor = ByteCursor(rest: table)
    let version = cursor.next(4) >> 24
    let sizes = cursor.next(2)
    let wide = version < 2 ? 2 : 4
    var found: [(id: Int, parts: [ArraySlice<UInt8>])] = []
    var budget: Int = bytes.count
    for _ in 0..<min(cursor.next(wide), 100_000) where !cursor.rest.isEmpty {
      let id = cursor.next(wide)
      let method = version > 0 ? cursor.next(2) & 15 : 0
      _ = cursor.next(2)  // The data reference, which is always this file.
      let base = cursor.next(sizes >> 4 & 15)
      var parts: [ArraySlice<UInt8>] = []
      for _ in 0..<min(cursor.next(2), 4096) where budget > 0 {
        _ = cursor.next(version > 0 ? sizes & 15 : 0)  // The extent's index.
        let offset = cursor.next(sizes >> 12)
        let length = cursor.next(sizes >> 8 & 15)
        parts.append(
          (method == 1 ? inline : bytes[...]).dropFirst(max(0, base &+ offset)).prefix(length > 0 ? length : .max))
        // The budget keeps items that all point at the whole file from making us hash it a million times.
        budget -= max(parts[parts.count - 1].count, 1)
      }
      found.append((id, parts))
    }
    return found
  }

  private mutating func associate(_ properties: [ISOBox], by table: ArraySlice<UInt8>) {
    var cursor = ByteCursor(rest: table)
    let header = cursor.next(4)
    let entrySize = header & 1 == 1 ? 2 : 1
    let essentialBit = 1 << (entrySize * 8 - 1)
    _ = cursor.next(4)  // The number of entries.
    while !cursor.rest.isEmpty {
      let id = cursor.next(header >> 24 == 0 ? 2 : 4)
      for _ in 0..<cursor.next(1) {
        let entry = cursor.next(entrySize)
        guard let box = properties[safe: entry % essentialBit - 1],
          items[id].map({ $0.properties.count < Self.mostPropertiesOfItem }) == true
        else { continue }
        let property = HEIFItem.Property(type: box.type, body: bytes[box.body], isEssential: entry >= essentialBit)
        items[id]?.properties.append(property)
      }
    }
  }
}
