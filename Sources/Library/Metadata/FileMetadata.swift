import Basics
import Foundation
import Media
import Model
import Platform

/// What reading a file, without decoding it, tells.
struct FileMetadata: Sendable {
  /// The last source of a date. Copying a file changes it, so it is no evidence of anyone's age.
  static let timeOnDiskSource = 3

  /// Raising it has every known file read again, and none analyzed again.
  static let readerVersion = 2

  var content: ContentID
  var orientation: Orientation
  var kind: Item.Kind
  var size: PixelSize
  var camera: String?
  var duration = 0.0
  /// `source` is lower the more the date can be trusted.
  var date: (taken: LocalTime, source: Int)?
  var tags = TagReader()
  /// Of the file that all this was read from.
  var version = 0
  var end: FileEnd?
  /// What it was known as while it was only partly copied, or to an earlier release.
  var formerContents: [ContentID] = []

  /// Nil for half of a pair, and for what is no photo or video at all. Blocks.
  static func read(_ file: UnreadFile, zone: TimeZone, cancellation: Cancellation) throws -> FileMetadata? {
    let role = Pairing(file.path.name).role
    if file.hasPhoto && (role == .raw || Pairing.isMotionPart(file.path.name)) { return nil }
    return try FileTrouble.whileUnchanged(file.path) { version in
      let opened = try File(reading: file.path)
      let format = try MediaFormat(opened)
      if format == nil && role == .unknown { return nil }
      var metadata =
        try format == .video ? video(file, zone: zone) : photo(file, zone: zone, cancellation: cancellation)
      metadata?.version = version
      try metadata?.noteEnd(of: opened, earlier: file.earlier)
      return metadata
    }
  }

  private mutating func noteEnd(of file: File, earlier: (content: ContentID, end: FileEnd)?) throws {
    let end = try FileEnd.of(file, showing: size)
    self.end = end
    guard let earlier, earlier.content != content else { return }
    if try earlier.end.isContinued(by: file, endingAt: end, showing: size) { formerContents.append(earlier.content) }
  }

  private static func video(_ file: UnreadFile, zone: TimeZone) throws -> FileMetadata? {
    let (info, content) = try VideoInfo.describe(file.path)
    if file.hasPhoto && info.duration <= Pairing.longestLiveVideo { return nil }
    var metadata = FileMetadata(
      content: ContentID(content), orientation: info.orientation, kind: .video, size: info.size, camera: info.camera,
      duration: info.duration)
    try metadata.addTagsAndDate(of: file, embedded: nil, ownDate: info.taken(in: zone), zone: zone)
    return metadata
  }

  private static func photo(_ file: UnreadFile, zone: TimeZone, cancellation: Cancellation) throws -> FileMetadata {
    try Photo.open(file.path, cancellation: cancellation) { photo in
      var metadata = FileMetadata(
        content: ContentID(photo.contentID), orientation: photo.orientation, kind: .photo, size: photo.size,
        camera: photo.exif.camera)
      if let former = photo.formerContentID { metadata.formerContents = [ContentID(former)] }
      try metadata.addTagsAndDate(of: file, embedded: photo.xmp, ownDate: photo.exif.taken, zone: zone)
      return metadata
    }
  }

  private mutating func addTagsAndDate(of file: UnreadFile, embedded: [UInt8]?, ownDate: LocalTime?, zone: TimeZone)
    throws
  {
    try MediaError.naming(file.path) { tags.read(file.path, embedded: embedded, sidecars: file.sidecars) }
    let dates = [
      ownDate, tags.date, LocalTime(inName: file.path.name),
      LocalTime(secondsSince1970: file.modified / 1_000_000_000, in: zone),
    ]
    date = dates.enumerated().compactMap { source, date in date.map { ($0, source) } }.first
  }
}
