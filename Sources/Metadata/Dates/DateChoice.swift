import Basics
import Foundation
import Media
import Model
import Platform

/// When a file was taken, according to its metadata, its sidecars, its name or the disk.
package struct FileDate: Sendable {
  package var taken: LocalTime
  package let source: DateSource
  /// The zone of `taken` in seconds east of Greenwich, if the file gives it.
  package var zoneOffset: Int?
  /// The time in seconds since 1970, if the file gives no local time. `taken` is then in the machine's zone until
  /// `ZoneFinder` has run.
  package var instant: Int?
  /// Whether `instant` may be a camera's own clock that was written as if it were UTC.
  package var mayBeLocal = false
  /// Whether the date only says when a messenger delivered the file.
  package var isOfArrival = false
}

/// Chooses among a file's dates, in the order that docs/reference/metadata.md gives.
struct DateChoice {
  private typealias Candidate = (time: LocalTime?, source: DateSource, offset: Int?)
  /// How many seconds a clock may be off, and still show which zone it was in.
  private static let clockTolerance = 120

  let tags: TagReader
  var exif: Exif?
  var iptc: IPTC?
  var video: (tags: VideoTags, duration: Double)?
  let name: DateInName?
  /// The file's modification time, in seconds since 1970.
  let modified: Int
  let clock: MachineClock

  var date: FileDate? {
    if let corrected = sidecarCorrection { return refined(corrected) }
    let takeout = tags.takeout
    let stated = stated.map(refined)
    if var own = stated, !isFromUnsetClock(own.taken), takeout?.corrects(own.taken) != true {
      own.zoneOffset = own.zoneOffset ?? takeout?.taken.flatMap { offset(from: $0, to: own.taken) }
      return own
    }
    if let instant = takeout?.taken, let date = date(at: instant, from: .takeout) { return date }
    // A date from an unset clock is preferred to the disk's. It keeps the photos in order, so one shift corrects them
    // all.
    if let stated { return fromVideo ?? fromName ?? stated }
    return fromVideo ?? fromNameOrEdit
      ?? LocalTime(secondsSince1970: modified, in: clock.zone).map { FileDate(taken: $0, source: .disk) }
  }

  /// The sidecar's date, if it corrects the file's. A sidecar that only repeats the file's own XMP corrects nothing.
  private var sidecarCorrection: FileDate? {
    guard let time = tags.sidecar.original, time != tags.embedded.original, !isInFuture(time), !isEXIFTimeInUTC(time)
    else { return nil }
    return FileDate(taken: time, source: .sidecar, zoneOffset: tags.sidecar.zoneOffset)
  }

  private func isEXIFTimeInUTC(_ time: LocalTime) -> Bool {
    guard let offset = offset(from: time.secondsAsIfUTC, to: exif?.original), offset != 0 else { return false }
    // An offset of zero may mean London as well as UTC, so it counts as UTC only if EXIF's own offset confirms that.
    guard let known = exif?.zoneOffset else { return tags.sidecar.isMarkedUTC }
    return known == offset && (tags.sidecar.isMarkedUTC || tags.sidecar.zoneOffset == 0)
  }

  private func isInFuture(_ time: LocalTime) -> Bool { time.secondsAsIfUTC > clock.now + MachineClock.greatestLead }

  /// Returns whether a time is in the future or at the start of 1970, which a program that knows no date writes in its
  /// own zone.
  private func isFromUnsetClock(_ time: LocalTime) -> Bool {
    let seconds = time.secondsAsIfUTC
    return isInFuture(time)
      || (time.day != 0 && MachineClock.zoneOffsets.contains(seconds) && seconds % (Seconds.perHour / 2) == 0)
  }

  private var originals: [Candidate] {
    [
      (exif?.original, .exif, exif?.zoneOffset), (tags.embedded.original, .xmp, tags.embedded.zoneOffset),
      (iptc?.created, .iptc, nil),
    ]
  }

  private var stated: FileDate? {
    // A video's XMP is written when the video is edited, so a date in its stream is more reliable.
    let isDatedVideo = (video?.tags.local ?? video?.tags.universal) != nil
    let digitized: [Candidate] = [
      (exif?.digitized, .exif, nil), (tags.embedded.digitized, .xmp, nil), (iptc?.digitized, .iptc, nil),
      (tags.sidecar.digitized, .sidecar, nil),
    ]
    let sound = originals.filter { $0.time.map(isFromUnsetClock) == false }
    return Self.first(of: sound + originals + (isDatedVideo ? [] : digitized))
  }

  /// Replaces a date that gives only a day by a time on that day, if another source has one.
  private func refined(_ date: FileDate) -> FileDate {
    guard date.taken.precision == .day else { return date }
    return Self.first(of: originals.filter { $0.time?.precision == .second && $0.time?.cut(to: .day) == date.taken })
      ?? date
  }

  private var fromVideo: FileDate? {
    Self.first(of: [(video?.tags.local, .video, video?.tags.zoneOffset)])
      ?? video?.tags.universal.flatMap { date(at: $0.secondsAsIfUTC, from: .video) }
  }

  private var fromName: FileDate? {
    switch name {
    case .local(let time): FileDate(taken: time, source: .name)
    case .universal(let instant): date(at: instant, from: .name)
    case nil: nil
    }
  }

  /// The earlier of the date in the name and EXIF's date of editing. Nothing is edited before it is taken, so the
  /// earlier one is nearer to the truth.
  private var fromNameOrEdit: FileDate? {
    let named = fromName
    guard let edited = exif?.edited, !isFromUnsetClock(edited), edited.digits <= named?.taken.period.upperBound ?? .max
    else { return named }
    return FileDate(taken: edited, source: .exif)
  }

  /// Converts an instant to a date in the zone that the file's other times imply, or else in the machine's zone.
  private func date(at instant: Int, from source: DateSource) -> FileDate? {
    var clocks = [video?.tags.local, exif?.edited]
    if case .local(let time) = name { clocks.append(time) }
    if let known = video?.tags.zoneOffset ?? clocks.compactMap({ offset(from: instant, to: $0) }).first {
      return LocalTime(secondsSince1970: instant + known, in: .gmt).map {
        FileDate(taken: $0, source: source, zoneOffset: known)
      }
    }
    let mayBeLocal = source != .name && video?.tags.isFromPhone == false
    return LocalTime(secondsSince1970: instant, in: clock.zone).map {
      FileDate(taken: $0, source: source, instant: instant, mayBeLocal: mayBeLocal)
    }
  }

  /// Returns the offset of the zone in which a clock showed this time at the instant, or nil if no zone fits. A phone
  /// may stamp a video when it ends, so the video's duration is allowed for.
  private func offset(from instant: Int, to clock: LocalTime?) -> Int? {
    guard let clock, clock.precision == .second else { return nil }
    let fits = [0, Int(video?.duration ?? 0)].compactMap { lag in
      let difference = clock.secondsAsIfUTC + lag - instant
      return MachineClock.zoneOffset(nearest: difference).map { (offset: $0, error: abs(difference - $0)) }
    }
    return fits.filter { $0.error <= Self.clockTolerance }.min(on: \.error)?.offset
  }

  private static func first(of candidates: [Candidate]) -> FileDate? {
    for case (let time?, let source, let offset) in candidates {
      return FileDate(taken: time, source: source, zoneOffset: offset)
    }
    return nil
  }
}
