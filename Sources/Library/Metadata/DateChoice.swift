import Basics
import Foundation
import Media
import Model
import Platform

/// When one file was taken, by its own account.
struct FileDate: Sendable {
  var taken: LocalTime
  let source: DateSource
  /// Of `taken`, in seconds east of Greenwich, where the file says.
  var zoneOffset: Int?
  /// Seconds since 1970, where only those are known. `taken` is then in the machine's zone until `ZoneFinder` has run.
  var instant: Int?
  /// Whether `instant` may be a camera's own clock that was written as if it were UTC.
  var mayBeLocal = false
}

/// Chooses among a file's dates, in the order that docs/metadata.md gives.
struct DateChoice {
  private typealias Candidate = (time: LocalTime?, source: DateSource, offset: Int?)

  let tags: TagReader
  var exif: Exif?
  var iptc: IPTC?
  var video: (tags: VideoTags, duration: Double)?
  let name: DateInName?
  /// In seconds since 1970.
  let modified: Int
  let zone: TimeZone

  var date: FileDate? {
    if let corrected = sidecarCorrection { return refined(corrected) }
    let takeout = tags.takeout
    if var own = stated.map(refined), takeout?.corrects(own.taken) != true {
      own.zoneOffset = own.zoneOffset ?? takeout?.taken.flatMap { offset(from: $0, to: own.taken) }
      return own
    }
    if let instant = takeout?.taken, let date = date(at: instant, from: .takeout) { return date }
    return fromVideo ?? fromNameOrEdit
      ?? LocalTime(secondsSince1970: modified, in: zone).map { FileDate(taken: $0, source: .disk) }
  }

  /// A sidecar that only repeats the file's XMP, as one that was started from it does, corrects nothing.
  private var sidecarCorrection: FileDate? {
    let isRepeat = tags.sidecar.original == tags.embedded.original
    return isRepeat ? nil : Self.first(of: [(tags.sidecar.original, .sidecar, tags.sidecar.zoneOffset)])
  }

  private var originals: [Candidate] {
    [
      (exif?.original, .exif, exif?.zoneOffset), (tags.embedded.original, .xmp, tags.embedded.zoneOffset),
      (iptc?.created, .iptc, nil),
    ]
  }

  private var stated: FileDate? {
    // A video's XMP is made when it is edited, so its own stream knows better.
    let isDatedVideo = (video?.tags.local ?? video?.tags.universal) != nil
    let digitized: [Candidate] = [
      (exif?.digitized, .exif, nil), (tags.embedded.digitized, .xmp, nil), (iptc?.digitized, .iptc, nil),
      (tags.sidecar.digitized, .sidecar, nil),
    ]
    return Self.first(of: originals + (isDatedVideo ? [] : digitized))
  }

  /// A day alone gives way to a time on that day.
  private func refined(_ date: FileDate) -> FileDate {
    guard date.taken.precision == .day else { return date }
    return Self.first(of: originals.filter { $0.time?.precision == .second && $0.time?.cut(to: .day) == date.taken })
      ?? date
  }

  private var fromVideo: FileDate? {
    Self.first(of: [(video?.tags.local, .video, video?.tags.zoneOffset)])
      ?? video?.tags.universal.flatMap { date(at: $0.secondsAsIfUTC, from: .video) }
  }

  /// Nothing is edited before it is taken, so the earlier of the two is nearer to the truth.
  private var fromNameOrEdit: FileDate? {
    let named: FileDate? =
      switch name {
      case .local(let time): FileDate(taken: time, source: .name)
      case .universal(let instant): date(at: instant, from: .name)
      case nil: nil
      }
    guard let edited = exif?.edited, edited.digits <= named?.taken.period.upperBound ?? .max else { return named }
    return FileDate(taken: edited, source: .exif)
  }

  /// In the zone that the file's other clocks show, if any does.
  private func date(at instant: Int, from source: DateSource) -> FileDate? {
    var clocks = [video?.tags.local, exif?.edited]
    if case .local(let time) = name { clocks.append(time) }
    if let known = video?.tags.zoneOffset ?? clocks.compactMap({ offset(from: instant, to: $0) }).first {
      return LocalTime(secondsSince1970: instant + known, in: .gmt).map {
        FileDate(taken: $0, source: source, zoneOffset: known)
      }
    }
    let mayBeLocal = source != .name && video?.tags.isFromPhone == false
    return LocalTime(secondsSince1970: instant, in: zone).map {
      FileDate(taken: $0, source: source, instant: instant, mayBeLocal: mayBeLocal)
    }
  }

  /// Nil unless the clock showed that instant in some zone. A phone may stamp a video when it ends.
  private func offset(from instant: Int, to clock: LocalTime?) -> Int? {
    guard let clock, clock.precision == .second else { return nil }
    let fits = [0, Int(video?.duration ?? 0)].map { lag in
      let difference = clock.secondsAsIfUTC + lag - instant
      let offset = Int((Double(difference) / 900).rounded()) * 900
      return (offset: offset, error: abs(difference - offset))
    }
    return fits.filter { $0.error <= 120 && ZoneFinder.offsets.contains($0.offset) }.min(on: \.error)?.offset
  }

  private static func first(of candidates: [Candidate]) -> FileDate? {
    candidates.compactMap { time, source, offset in time.map { FileDate(taken: $0, source: source, zoneOffset: offset) }
    }
    .first
  }
}
