import Basics
import Foundation
import Media
import Model
import Platform

/// What reading a file, without decoding it, tells.
enum FileMetadata: Sendable {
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
        try MediaError.naming(file.path) { try Self.describe(file, zone: zone) }.map(FileMetadata.item) ?? .passedOver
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
      let photo = try Photo.open(file.path, cancellation: Cancellation()) { $0 }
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
