import Basics

/// Where a HEIF file keeps its items. libheif does not tell, and the content ID needs the picture data without the tags.
struct HEIFLayout {
  private(set) var picture: [ArraySlice<UInt8>] = []
  private(set) var exif: ArraySlice<UInt8>?
  private(set) var xmp: ArraySlice<UInt8>?
  /// What the primary picture's `irot` and `imir` add up to.
  private(set) var orientation = Orientation.upright
  /// The starts of references from one item to several, which libheif 1.15 refuses and iOS 18 writes.
  private(set) var sharedReferences: [Int] = []

  /// Reads big-endian numbers; past the end they are 0.
  private struct Cursor {
    var rest: ArraySlice<UInt8>

    mutating func next(_ count: Int) -> Int {
      defer { rest = rest.dropFirst(count) }
      return rest.prefix(count).bigEndian
    }
  }

  private let bytes: [UInt8]

  init(_ bytes: [UInt8]) {
    self.bytes = bytes
    let meta = boxes(in: bytes[...]).first { $0.type == "meta" }.map { boxes(in: bytes[$0.body].dropFirst(4)) } ?? []
    func body(_ type: String, among boxes: [ISOBox] = meta) -> ArraySlice<UInt8> {
      boxes.first { $0.type == type }.map { bytes[$0.body] } ?? []
    }

    var types: [Int: String] = [:]
    for entry in boxes(in: body("iinf").dropFirst(body("iinf").first == 0 ? 6 : 8)) {
      var cursor = Cursor(rest: bytes[entry.body])
      let id = cursor.next(cursor.next(4) >> 24 == 3 ? 4 : 2)
      types[id] = String(decoding: cursor.rest.dropFirst(2).prefix(4), as: UTF8.self)
    }
    for (id, parts) in locations(body("iloc"), inline: body("idat")).sorted(on: \.id) {
      switch types[id] {
      case "Exif": exif = exif ?? parts.first.map { $0.dropFirst(4).dropFirst($0.prefix(4).bigEndian) }
      // A gain map has a packet of its own, which is short.
      case "mime": xmp = (parts + [xmp ?? []]).max(on: \.count)
      case "uri ": break
      default: picture += parts
      }
    }
    let idSize = body("iref").first == 0 ? 2 : 4
    sharedReferences = boxes(in: body("iref").dropFirst(4))
      .filter { ["auxl", "cdsc"].contains($0.type) && bytes[$0.body].dropFirst(idSize).prefix(2).bigEndian > 1 }.map(
        \.start)
    let properties = boxes(in: body("iprp"))
    readOrientation(
      of: body("pitm").dropFirst(4).bigEndian, body("ipma", among: properties),
      properties: boxes(in: body("ipco", among: properties)))
  }

  private func boxes(in slice: ArraySlice<UInt8>) -> [ISOBox] {
    var found: [ISOBox] = []
    var position: Int = slice.startIndex
    while found.count < 100_000,
      let box = ISOBox(header: slice[position...].prefix(16), at: position, limit: slice.endIndex)
    {
      found.append(box)
      position = box.body.upperBound
    }
    return found
  }

  private func locations(_ table: ArraySlice<UInt8>, inline: ArraySlice<UInt8>) -> [(
    id: Int, parts: [ArraySlice<UInt8>]
  )] {
    var cursor = Cursor(rest: table)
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
        // Items that all point at the whole file must not make us hash it a million times.
        budget -= max(parts[parts.count - 1].count, 1)
      }
      found.append((id, parts))
    }
    return found
  }

  private mutating func readOrientation(of primary: Int, _ associations: ArraySlice<UInt8>, properties: [ISOBox]) {
    var cursor = Cursor(rest: associations)
    let header = cursor.next(4)
    _ = cursor.next(4)  // The number of entries.
    let probe = Box(x: 0, y: 0, width: 0.5, height: 0.25)
    var turned = probe
    while !cursor.rest.isEmpty {
      let id = cursor.next(header >> 24 == 0 ? 2 : 4)
      for _ in 0..<cursor.next(1) {
        let index = header & 1 == 1 ? cursor.next(2) & 0x7FFF : cursor.next(1) & 0x7F
        guard id == primary, let property = properties[safe: index - 1], let value = bytes[property.body].first else {
          continue
        }
        if property.type == "irot" {
          turned = [Orientation.upright, .turnLeft, .upsideDown, .turnRight][Int(value & 3)].apply(to: turned)
        }
        if property.type == "imir" { turned = (value & 1 == 0 ? Orientation.flipped : .mirrored).apply(to: turned) }
      }
    }
    orientation = Orientation.allCases.first { $0.apply(to: probe) == turned } ?? .upright
  }
}
