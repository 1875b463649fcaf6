import Basics
import Media
import Platform

/// Writes a HEIC in tiles, as phones do and heif-enc does not.
package struct HEIFGrid {
  package var tileSide = 256
  package var quality = 70
  package var bits = 8
  package var chroma = 420
  /// These four are the codes of ITU-T H.273.
  package var primaries = 1
  package var transfer = 13
  package var matrix = 6
  package var isFullRange = true
  /// An iPhone leaves them to the stream, and has an ICC profile in their place.
  package var profile: [UInt8]?
  /// Further properties of the whole picture, as `crop`, `turn` and `mirror` give them.
  package var steps: [[UInt8]] = []
  package var preview: Bitmap?

  package init() {}

  package static func turn(quarters: UInt8) -> [UInt8] { box("irot", [quarters]) }
  package static func mirror(axis: UInt8) -> [UInt8] { box("imir", [axis]) }

  /// The offsets are of its middle from the picture's.
  package static func crop(to size: PixelSize, right: Int, down: Int) -> [UInt8] {
    box("clap", [size.width, size.height, right, down].flatMap { number($0) + number(1) })
  }

  private struct Item {
    let type: String
    let data: [UInt8]
    let properties: [[UInt8]]
  }

  package func write(_ picture: Bitmap, to path: BytePath, in sandbox: Sandbox) throws {
    let columns = (picture.width - 1) / tileSide + 1
    let rows = (picture.height - 1) / tileSide + 1
    let tiles = try (0..<rows * columns).map { index in
      let part = Box(
        x: Double(index % columns * tileSide) / Double(picture.width),
        y: Double(index / columns * tileSide) / Double(picture.height), width: Double(tileSide) / Double(picture.width),
        height: Double(tileSide) / Double(picture.height))
      return try encode(picture.resampled(part, to: PixelSize(side: tileSide)), in: sandbox)
    }
    let layout =
      [0, 0, UInt8(rows - 1), UInt8(columns - 1)] + Self.number(picture.width, 2) + Self.number(picture.height, 2)
    let grid = Item(type: "grid", data: layout, properties: [Self.extent(picture.size), colours] + steps)
    var items = [grid] + tiles
    var references = Self.reference("dimg", from: 1, to: Array(2...items.count))
    if let preview {
      items.append(try encode(preview, in: sandbox))
      references += Self.reference("thmb", from: items.count, to: [1])
    }
    let headerSize = Self.header(items, references: references, dataStart: 0).count
    let header = Self.header(items, references: references, dataStart: headerSize + 8)
    try path.write(header + Self.box("mdat", items.flatMap(\.data)))
  }

  private var colours: [UInt8] {
    let codes: [UInt8] = [primaries, transfer, matrix].flatMap { Self.number($0, 2) }
    let range: UInt8 = isFullRange ? 0x80 : 0
    return Self.box("colr", profile.map { "prof".utf8 + $0 } ?? "nclx".utf8 + codes + [range])
  }

  private func encode(_ tile: Bitmap, in sandbox: Sandbox) throws -> Item {
    let plain = sandbox.home / "tile.jpg"
    let source = sandbox.home / "tile.png"
    let coded = sandbox.home / "tile.heic"
    let options =
      "-q \(quality) -p preset=ultrafast -p chroma=\(chroma) \(bits > 8 ? "-b \(bits)" : "")"
      + " --matrix_coefficients=\(matrix) --full_range_flag=\(isFullRange ? 1 : 0)"
    try MadeFiles.write(coded, recipe: "tile \(sha256(tile.pixels)) \(tile.width) \(options)") {
      try plain.write(tile.jpeg(quality: 98))
      try Program.tool("ffmpeg -v error -y -i", plain, "-pix_fmt", bits > 8 ? "rgb48be" : "rgb24", source)
      try Program.tool("heif-enc", options, "-o", coded, source)
    }
    let bytes = try coded.contents()
    let properties = [try Self.find("hvcC", in: bytes), Self.extent(tile.size), colours]
    return Item(type: "hvc1", data: Array(try Self.find("mdat", in: bytes).dropFirst(8)), properties: properties)
  }

  private static func header(_ items: [Item], references: [UInt8], dataStart: Int) -> [UInt8] {
    let properties = items.flatMap(\.properties).unique
    var types = number(items.count, 2)
    var places = [0x44, 0] + number(items.count, 2)
    var associations = number(items.count)
    var offset = dataStart
    for (id, item) in zip(1..., items) {
      types += box("infe", [2, 0, 0, id == 1 ? 0 : 1] + number(id, 2) + number(0, 2) + item.type.utf8 + [0])
      places += [id, 0, 1].flatMap { number($0, 2) } + number(offset) + number(item.data.count)
      associations += number(id, 2) + [UInt8(item.properties.count)]
      associations += item.properties.compactMap(properties.firstIndex).map { UInt8($0 + 1) }
      offset += item.data.count
    }
    let tables = [
      fullBox("hdlr", number(0) + "pict".utf8 + repeatElement(0, count: 13)), fullBox("pitm", number(1, 2)),
      fullBox("iloc", places), fullBox("iinf", types), fullBox("iref", references),
      box("iprp", box("ipco", properties.flatMap { $0 }) + fullBox("ipma", associations)),
    ]
    return box("ftyp", "heic".utf8 + number(0) + "mif1heic".utf8) + fullBox("meta", tables.flatMap { $0 })
  }

  private static func find(_ type: String, in bytes: [UInt8]) throws -> [UInt8] {
    guard let start = bytes.firstRange(of: type.utf8).map({ $0.lowerBound - 4 }) else {
      throw Problem("heif-enc wrote no \(type)")
    }
    return Array(bytes[start...].prefix(bytes[start..<start + 4].reduce(0) { $0 << 8 | Int($1) }))
  }

  private static func extent(_ size: PixelSize) -> [UInt8] { fullBox("ispe", number(size.width) + number(size.height)) }

  private static func reference(_ type: String, from: Int, to: [Int]) -> [UInt8] {
    box(type, ([from, to.count] + to).flatMap { number($0, 2) })
  }

  private static func box(_ type: String, _ body: [UInt8]) -> [UInt8] { number(body.count + 8) + type.utf8 + body }
  private static func fullBox(_ type: String, _ body: [UInt8]) -> [UInt8] { box(type, number(0) + body) }

  private static func number(_ value: Int, _ count: Int = 4) -> [UInt8] {
    (0..<count).reversed().map { UInt8(truncatingIfNeeded: value >> (8 * $0)) }
  }
}
