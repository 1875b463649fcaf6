import Glibc

/// Splits a JPEG into picture data and metadata. It accepts any bytes, and stops where they are not valid.
struct JPEGSegments {
  /// The tables, frame and scan headers, and entropy-coded data, up to the end of the first picture.
  private(set) var picture: [Range<Int>] = []
  private(set) var exif: Range<Int>?
  private(set) var xmp: Range<Int>?
  private(set) var colourProfile: [Range<Int>] = []
  private(set) var photoshopResources: [Range<Int>] = []
  /// The whole segments that describe the picture's colour space.
  private(set) var colourSegments: [Range<Int>] = []
  private(set) var scanCount = 0
  /// The offset just after the first picture's end marker, or nil if the file was cut off.
  private(set) var end: Int?
  /// The mean of the first quantization table.
  private(set) var coarseness: Int?

  /// The bytes that follow 0xFF at the start of a segment.
  private enum Marker {
    static let endOfImage: UInt8 = 0xD9
    static let startOfScan: UInt8 = 0xDA
    static let quantizationTables: UInt8 = 0xDB
    static let applications: ClosedRange<UInt8> = 0xE0...0xEF
    static let exifOrXMP: UInt8 = 0xE1
    static let colourProfile: UInt8 = 0xE2
    static let photoshop: UInt8 = 0xED
    static let adobe: UInt8 = 0xEE
    static let comment: UInt8 = 0xFE
  }

  init(_ bytes: [UInt8]) {
    var position = 2
    while position + 4 <= bytes.count {
      let marker = bytes[position + 1]
      // Decoders skip stray bytes between segments, and so must we.
      guard bytes[position] == 0xFF, !Self.standsAlone(marker) else {
        position += 1
        continue
      }
      if marker == Marker.endOfImage { break }
      let length = max(2, Int(bytes[position + 2]) << 8 | Int(bytes[position + 3]))
      var end = min(position + 2 + length, bytes.count)
      if marker == Marker.startOfScan {
        end = Self.endOfScan(in: bytes, from: end)
        scanCount += 1
      }
      // A first byte of zero announces table 0, with 64 values of one byte each.
      if marker == Marker.quantizationTables, case let table = bytes[(position + 4)..<end], table.first == 0,
        table.count > 64
      {
        coarseness = coarseness ?? table.prefix(65).reduce(0) { $0 + Int($1) } / 64
      }
      if Marker.applications.contains(marker) || marker == Marker.comment {
        let payload = bytes[(position + 4)..<end]
        noteMetadata(marker, payload)
        let isAdobes = marker == Marker.adobe && payload.starts(with: "Adobe".utf8) && payload.count == 12
        if isAdobes || (marker == Marker.colourProfile && payload.starts(with: "ICC_PROFILE\0".utf8)) {
          colourSegments.append(position..<end)
        }
      } else {
        picture.append(position..<end)
      }
      position = end
    }
    if bytes.dropFirst(position).starts(with: [0xFF, Marker.endOfImage]) { end = position + 2 }
  }

  private mutating func noteMetadata(_ marker: UInt8, _ payload: ArraySlice<UInt8>) {
    func after(_ signature: String, skipping extra: Int = 0) -> Range<Int>? {
      payload.starts(with: signature.utf8) ? payload.dropFirst(signature.utf8.count + extra).indices : nil
    }
    if marker == Marker.exifOrXMP {
      exif = exif ?? after("Exif\0", skipping: 1)
      xmp = xmp ?? after("http://ns.adobe.com/xap/1.0/\0")
    } else if marker == Marker.colourProfile, let part = after("ICC_PROFILE\0", skipping: 2) {
      colourProfile.append(part)
    } else if marker == Marker.photoshop, let part = after("Photoshop 3.0\0") {
      photoshopResources.append(part)
    }
  }

  /// Returns whether a byte after 0xFF starts no segment. It is then padding, a stuffed zero, or a marker without a
  /// length.
  private static func standsAlone(_ marker: UInt8) -> Bool {
    marker <= 1 || marker == 0xFF || (0xD0...0xD8).contains(marker)
  }

  private static func endOfScan(in bytes: [UInt8], from start: Int) -> Int {
    bytes.withUnsafeBytes { buffer in
      guard let base = buffer.baseAddress else { return start }
      var position = start
      while position + 1 < buffer.count, let found = memchr(base + position, 0xFF, buffer.count - position - 1) {
        position = base.distance(to: UnsafeRawPointer(found))
        if !standsAlone(buffer[position + 1]) { return position }
        position += 1
      }
      return buffer.count
    }
  }
}
