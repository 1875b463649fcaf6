import Basics
import Foundation
import Media
import Model
import Platform

/// What reading a file, without decoding it, tells.
enum Examination: Sendable {
  struct Description: Sendable {
    var content: String
    var orientation: Orientation
    var kind: Item.Kind
    var size: PixelSize
    var camera: String?
    var duration = 0.0
    /// `source` is lower the more the date can be trusted.
    var date: (taken: LocalTime, source: Int)?
    var tags = TagReader()
  }

  case item(Description)
  /// Half of a pair, or no photo or video at all.
  case passedOver
  case failed(String, isWorthRetrying: Bool)
  case unreachable

  /// Blocks.
  init(_ file: FileReader.Pending, zone: TimeZone) {
    do {
      self =
        try MediaError.naming(file.path) { try Self.describe(file, zone: zone) }.map(Examination.item) ?? .passedOver
    } catch let error as SystemError {
      // Mending a file's permissions changes neither its size nor its time.
      let isOurBusiness = Pairing(file.path.name).role != .unknown
      self =
        error.isUnreachable ? .unreachable : isOurBusiness ? .failed(error.cause, isWorthRetrying: true) : .passedOver
    } catch {
      self = .failed((error as? MediaError)?.cause ?? "\(error)", isWorthRetrying: false)
    }
  }

  private static func describe(_ file: FileReader.Pending, zone: TimeZone) throws -> Description? {
    let role = Pairing(file.path.name).role
    if role == .raw && file.hasPhoto { return nil }
    let format = try MediaFormat(File(reading: file.path))
    if format == nil && role == .unknown { return nil }

    var item: Description
    let ownDate: LocalTime?
    var packet: [UInt8]?
    if format == .video {
      let (info, content) = try VideoInfo.describe(file.path)
      if file.hasPhoto && info.duration <= Pairing.longestLiveVideo { return nil }
      item = Description(
        content: content, orientation: info.orientation, kind: .video, size: info.size, camera: info.camera,
        duration: info.duration)
      ownDate = info.taken(in: zone)
    } else {
      let photo = try Photo(path: file.path)
      item = Description(
        content: photo.contentID, orientation: photo.orientation, kind: .photo, size: photo.size,
        camera: photo.exif.camera)
      (ownDate, packet) = (photo.exif.taken, photo.xmp)
    }
    item.tags.read(file.path, embedded: packet, sidecars: file.sidecars)
    let dates = [
      ownDate, item.tags.date, LocalTime(inName: file.path.name),
      LocalTime(secondsSince1970: file.modified / 1_000_000_000, in: zone),
    ]
    item.date = dates.enumerated().compactMap { source, date in date.map { ($0, source) } }.first
    return item
  }
}

extension LocalTime {
  /// As in IMG_20190621_143000, IMG-20191006-WA0002 or "2019-06-21 14.30.00". A longer run of digits is no date.
  package init?(inName name: BytePath) {
    let runs = name.withoutExtension.bytes.split { !(0x30...0x39).contains($0) }.map {
      String(decoding: $0, as: UTF8.self)
    }
    for start in runs.indices where runs[start].hasPrefix("19") || runs[start].hasPrefix("20") {
      let lengths = runs[start...].map(\.count)
      let isSpread = lengths.starts(with: [4, 2, 2])
      guard isSpread || [8, 14, 17].contains(lengths[0]) else { continue }
      let after = lengths.dropFirst(isSpread ? 3 : 1)
      let timeRuns = lengths[0] > 8 ? 0 : after.starts(with: [2, 2, 2]) ? 3 : [6, 9].contains(after.first) ? 1 : 0
      let digits = Array(runs[start...].prefix((isSpread ? 3 : 1) + timeRuns).joined())
      let parts = [String(digits[..<4])] + Array(digits[4...]).chunks(of: 2).map { String($0) }
      guard let date = LocalTime(parsing: parts.joined(separator: " ")), date.year < 2080 else { continue }
      self = date
      return
    }
    return nil
  }
}
