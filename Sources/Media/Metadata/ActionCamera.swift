import Basics
import CFFmpeg
import Platform

/// A GoPro, or another action camera with Ambarella's chip. These cameras name themselves in their own ways, and most
/// of them write their own clock where UTC belongs.
struct ActionCamera {
  /// GoPro's firmware starts with “HD” and the number of the model, and later with “H” and a year. From the HERO11 of
  /// 2022 on, the cameras know their time zone, and write true UTC.
  private static let firstYearWithZone = 22
  /// A timecode may be this many seconds from the time of creation. It drifts by up to 86 seconds in a day.
  private static let timecodeSlack = 120
  private static let zoneStep = 15 * 60

  private(set) var name: String?
  let writesLocalTime: Bool
  /// The time of day on the camera's clock, in seconds.
  private let timecode: Int?

  /// Returns nil for a video from any other device.
  init?(_ container: Container) throws {
    let stream = try container.video()
    func tag(_ name: String) -> String? {
      av_dict_get(stream.pointee.metadata, name, nil, 0).map { String(cString: $0.pointee.value) }
    }
    let handler = tag("handler_name") ?? ""
    let firmware = container.tag("firmware")?.prefixMatch(of: /H(D?)([0-9]{1,2})\.[0-9]/)
    let isGoPro = handler.contains("GoPro") || firmware != nil
    guard isGoPro || handler.contains("Ambarella") else { return nil }

    let year = firmware.flatMap { $0.1.isEmpty ? Int($0.2) : nil }
    writesLocalTime = year ?? 0 < Self.firstYearWithZone
    timecode = tag("timecode")?.prefixMatch(of: /([0-9]{2}):([0-9]{2}):([0-9]{2})/).map { match in
      [match.1, match.2, match.3].reduce(0) { $0 * 60 + (Int($1) ?? 0) }
    }
    let series = firmware.flatMap { $0.1.isEmpty ? nil : "HERO\($0.2)" }
    if isGoPro { name = Exif.camera(make: "GoPro", model: try Self.model(in: container.file) ?? series) }
  }

  /// Returns the camera's zone in seconds east of Greenwich, if the timecode shows it. A time of day cannot tell 12
  /// hours east from 12 hours west, so zones are taken to lie between 11 hours west and 13 hours east.
  func zoneOffset(at universal: LocalTime) -> Int? {
    guard let timecode else { return nil }
    let westmost = 11 * Seconds.perHour + Self.timecodeSlack
    let difference =
      (timecode - universal.secondsAsIfUTC % Seconds.perDay + Seconds.perDay + westmost) % Seconds.perDay - westmost
    let offset = Int((Double(difference) / Double(Self.zoneStep)).rounded()) * Self.zoneStep
    return abs(difference - offset) <= Self.timecodeSlack ? offset : nil
  }

  /// Reads the model from GoPro's own metadata. The key is followed by “c” for text, the size of an element, and the
  /// number of elements in two bytes.
  private static func model(in file: File) throws -> String? {
    var range = 0..<(try file.status.size)
    for type in ["moov", "udta", "GPMF"] {
      guard let box = try ISOBox.all(in: file, range: range).first(where: { $0.type == type }) else { return nil }
      range = box.body
    }
    let bytes = try file.read(count: min(range.count, 1 << 16), at: range.lowerBound)
    guard let key = bytes.firstRange(of: "MINFc".utf8) else { return nil }
    var cursor = ByteCursor(rest: bytes[key.upperBound...])
    let length = cursor.next(1) * cursor.next(2)
    return Exif.text(cursor.rest.prefix(length))
  }
}
