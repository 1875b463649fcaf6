import Basics
import Foundation
import Media
import Model
import Platform

/// What a file turns out to be.
package enum FileFinding: Sendable {
  case item(FileMetadata)
  /// The file is the RAW file or the video that belongs to this photo.
  case half(of: BytePath)
  /// The file is neither a photo nor a video.
  case other
}

/// What can be learned by reading a file without decoding its picture.
package struct FileMetadata: Sendable {
  /// Raising this number makes a scan read every known file again. No file is analyzed again.
  package static let readerVersion = 5

  package var content: ContentID
  /// A hash that distinguishes the file from others with the same content ID. It is nil for a video or a RAW file until
  /// it is needed.
  package var rest: String?
  package var rotation: Rotation
  package var kind: Item.Kind
  package var size: PixelSize
  package var duration = 0.0
  package var provenance = Provenance()
  package var colourCoding = ColourCoding.usual
  package var date: FileDate?
  /// The fraction of a second in the camera's time, in milliseconds.
  package var millisecond: Int?
  /// The date that the user gave the file, if any.
  package var correctedDate: LocalTime?
  /// The fields of all the file's sources, merged.
  package var fields = SourceFields()
  package var choices = ImportedChoices()
  package var tags: TagReader
  /// The version of the file when it was read.
  package var version = 0
  package var end: FileEnd?
  /// The content IDs that the file had while it was only partly copied, or that an earlier release gave it.
  package var formerContents: [ContentID] = []
  /// The content ID that the file shared with another before the two were told apart. Decisions may be stored under it.
  package var sharedContent: ContentID?

  /// Reads a file and its sidecars. It blocks.
  package static func read(_ file: UnreadFile, clock: MachineClock, cancellation: Cancellation) throws -> FileFinding {
    try FileTrouble.whileUnchanged(file.path) { version in
      let opened = try File(reading: file.path)
      let format = try MediaFormat(opened)
      if format == nil && Pairing(file.path.name).role == .unknown { return .other }
      let finding =
        try format == .video
        ? video(file, clock: clock, cancellation: cancellation) : photo(file, clock: clock, cancellation: cancellation)
      guard case .item(var metadata) = finding else { return finding }
      metadata.version = version
      if let date = metadata.date, MessengerName.gave(date, to: file.path.name, now: clock.now) {
        metadata.date?.isOfArrival = true
      }
      try metadata.noteEnd(of: opened, earlier: file.earlier)
      return .item(metadata)
    }
  }

  private mutating func noteEnd(of file: File, earlier: (content: ContentID, end: FileEnd)?) throws {
    // A sidecar may have turned the picture, but the file has not changed by that.
    let size = rotation.own.apply(to: rotation.shown.apply(to: size))
    let end = try FileEnd.of(file, showing: size)
    self.end = end
    guard let earlier, earlier.content.base != content else { return }
    if try earlier.end.isContinued(by: file, endingAt: end, showing: size) { formerContents.append(earlier.content) }
  }

  private static func video(_ file: UnreadFile, clock: MachineClock, cancellation: Cancellation) throws -> FileFinding {
    let (info, own, content) = try VideoInfo.describeWithTags(file.path)
    let sameShot = SameShot(cancellation: cancellation)
    let mayBeHalf = info.duration <= Pairing.longestLiveVideo || Pairing.isMotionPart(file.path.name)
    for photo in file.photos where mayBeHalf && Pairing(file.path.name).role == .video {
      if try sameShot.holds(photo, andVideo: file.path, own, duration: info.duration) { return .half(of: photo) }
    }
    var metadata = FileMetadata(
      content: ContentID(content), rotation: Rotation(own: info.orientation), kind: .video, size: info.size,
      duration: info.duration,
      tags: TagReader(size: info.size, orientation: info.orientation)
    )
    var sidecars = try SidecarClaim(file, isVideo: true, sameShot: sameShot)
    // Takeout writes one JSON file for a Live Photo, so a short video whose photo is missing keeps the photo's JSON.
    if !mayBeHalf || !file.photos.isEmpty {
      sidecars.own.removeAll { $0.fileExtension == "json" && SidecarSet.isOfPhoto($0, besideVideo: file) }
    }
    var choice = try metadata.readTags(of: file, sidecars: sidecars, embedded: own.xmp, clock: clock)
    choice.video = (own, info.duration)
    metadata.date = choice.date
    metadata.mergeFields(of: file, camera: SourceFields(own), iptc: SourceFields())
    return .item(metadata)
  }

  private static func photo(_ file: UnreadFile, clock: MachineClock, cancellation: Cancellation) throws -> FileFinding {
    let sameShot = SameShot(cancellation: cancellation)
    for photo in file.photos where Pairing(file.path.name).role == .raw {
      if try sameShot.holds(photo, and: file.path) { return .half(of: photo) }
    }
    let sidecars = try SidecarClaim(file, isVideo: false, sameShot: sameShot)
    var (metadata, stored) = try Photo.open(file.path, cancellation: cancellation) { photo in
      var metadata = FileMetadata(
        content: ContentID(photo.contentID), rotation: Rotation(own: photo.orientation), kind: .photo, size: photo.size,
        tags: TagReader(size: photo.size, orientation: photo.orientation))
      metadata.provenance = photo.provenance
      metadata.colourCoding = photo.colourCoding
      metadata.millisecond = photo.exif.millisecond
      metadata.rest = photo.isRaw ? nil : photo.restID
      if let former = photo.formerContentID { metadata.formerContents = [ContentID(former)] }
      let iptc = try MediaError.naming(file.path) { photo.iptc }
      var choice = try metadata.readTags(of: file, sidecars: sidecars, embedded: photo.xmp, clock: clock)
      choice.exif = photo.exif
      choice.iptc = iptc
      metadata.date = choice.date
      metadata.mergeFields(of: file, camera: SourceFields(photo.exif), iptc: SourceFields(iptc))
      return (metadata, StoredPhoto(photo))
    }
    metadata.turn(stored, in: file, cancellation: cancellation)
    return .item(metadata)
  }

  private mutating func readTags(of file: UnreadFile, sidecars: SidecarClaim, embedded: [UInt8]?, clock: MachineClock)
    throws -> DateChoice
  {
    try MediaError.naming(file.path) { tags.read(file, embedded: embedded, sidecars: sidecars) }
    return DateChoice(
      tags: tags, fileName: file.path.name, folders: file.folders, modified: file.modified / 1_000_000_000, clock: clock
    )
  }
}
