import Basics
import CFFmpeg

/// The date, camera and position that AVCHD and DV camcorders write into the video stream itself. FFmpeg ignores them.
///
/// Both formats use packs of five bytes: a number and four bytes of data. Dates are in binary-coded decimal.
struct CamcorderStamp {
  private typealias Packs = [UInt8: [UInt8]]

  /// The numbers of the packs that are read.
  private enum Pack {
    static let avchdDate: UInt8 = 0x18
    static let avchdClock: UInt8 = 0x19
    static let latitude: UInt8 = 0xB1
    static let longitude: UInt8 = 0xB5
    static let make: UInt8 = 0xE0
    static let sonyModel: [UInt8] = [0xE4, 0xE5, 0xE6]
    static let dvDate: UInt8 = 0x62
    static let dvClock: UInt8 = 0x63
  }

  private static let makes = [0x0103: "Panasonic", 0x0108: "Sony", 0x1011: "Canon"]
  private static let mostPackets = 60
  private static let avchdSignature: [UInt8] = [0x08, 0x00, 0x20, 0x0C, 0x9A, 0x66] + "MDPM".utf8

  private(set) var time: LocalTime?
  private(set) var camera: String?
  private(set) var coordinate: Coordinate?

  init(_ container: Container) throws {
    let stream = try container.video()
    let codec = stream.pointee.codecpar.pointee.codec_id
    guard codec == AV_CODEC_ID_H264 || codec == AV_CODEC_ID_DVVIDEO else { return }
    let packet = try Packet()
    for _ in 0..<Self.mostPackets {
      guard try container.read(into: packet) else { return }
      let header = packet.pointer.pointee
      guard header.stream_index == stream.pointee.index else { continue }
      let start = Array(UnsafeBufferPointer(start: header.data, count: min(Int(header.size), 4096)))
      if codec == AV_CODEC_ID_H264 { readAVCHD(start) } else { readDV(start) }
      return
    }
  }

  private static func packs(in bytes: some Sequence<UInt8>) -> Packs {
    let whole = Array(bytes).chunks(of: 5).filter { $0.count == 5 }
    return Dictionary(whole.map { ($0[0], Array($0.dropFirst())) }) { first, _ in first }
  }

  private static func decimal(_ byte: UInt8) -> Int { byte & 15 > 9 ? -1 : Int(byte >> 4) * 10 + Int(byte & 15) }

  private mutating func readAVCHD(_ frame: [UInt8]) {
    guard let signature = frame.firstRange(of: Self.avchdSignature) else { return }
    // H.264 inserts a 3 after any two zero bytes, which must be removed.
    let body = frame[signature.upperBound...].replacing([0, 0, 3], with: [0, 0])
    let packs = Self.packs(in: body.dropFirst().prefix(body.prefix(1).bigEndian * 5))
    if let date = packs[Pack.avchdDate]?.map(Self.decimal), let clock = packs[Pack.avchdClock]?.map(Self.decimal) {
      time = LocalTime(
        year: date[1] * 100 + date[2], month: date[3], day: clock[0], hour: clock[1], minute: clock[2], second: clock[3]
      )
    }
    let make = packs[Pack.make].flatMap { Self.makes[$0.prefix(2).bigEndian] }
    let model = make == "Sony" ? Exif.text(Pack.sonyModel.flatMap { packs[$0] ?? [] }) : nil
    camera = Exif.camera(make: make, model: model)
    func degrees(after letter: UInt8) -> Double? {
      let fractions = (letter + 1...letter + 3).compactMap { packs[$0] }
      let parts = fractions.map { Double($0.prefix(2).bigEndian) / Double(max($0.suffix(2).bigEndian, 1)) }
      return Coordinate.degrees(parts, toward: packs[letter].flatMap { Exif.text($0)?.first })
    }
    coordinate = Coordinate(latitude: degrees(after: Pack.latitude), longitude: degrees(after: Pack.longitude))
  }

  /// Reads a DV frame. Its blocks have 80 bytes, and the fourth to the sixth hold packs after a header of three bytes.
  private mutating func readDV(_ frame: [UInt8]) {
    let packs = Self.packs(in: (3...5).flatMap { frame.dropFirst($0 * 80 + 3).prefix(75) })
    guard let date = packs[Pack.dvDate], let clock = packs[Pack.dvClock] else { return }
    let year = Self.decimal(date[3])
    // DV came out in 1995, so a year in the seventies or eighties comes from a clock that was never set.
    guard (0..<70).contains(year) || year >= 90 else { return }
    time = LocalTime(
      year: year + (year < 70 ? 2000 : 1900), month: Self.decimal(date[2] & 0x1F), day: Self.decimal(date[1] & 0x3F),
      hour: Self.decimal(clock[3] & 0x3F), minute: Self.decimal(clock[2] & 0x7F), second: Self.decimal(clock[1] & 0x7F))
  }
}
