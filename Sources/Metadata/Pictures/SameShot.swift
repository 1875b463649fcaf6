import Basics
import Media
import Platform

/// Looks for evidence that two files with the same stem come from one press of the shutter. The stem alone proves
/// nothing, because cameras reuse their numbers. Every call blocks, and a file that cannot be read gives no evidence.
struct SameShot {
  /// How many seconds apart a camera may stamp the two files of one shot.
  private static let slack = 2
  private static let sketchSide = 256

  let cancellation: Cancellation

  /// Returns whether two photos have the same time or show the same picture. Either may be a RAW file.
  func holds(_ one: BytePath, and other: BytePath) throws -> Bool {
    if let first = try clock(of: one), let second = try clock(of: other), abs(first - second) <= Self.slack {
      return true
    }
    return try areAlike(sketch(of: one), sketch(of: other))
  }

  /// Returns whether a photo and a video share Apple's identifier or their time, or a frame of the video shows the
  /// photo.
  func holds(_ photo: BytePath, andVideo video: BytePath, _ tags: VideoTags, duration: Double) throws -> Bool {
    guard let exif = try evidence({ try Photo.exif(ofFileAt: photo, cancellation: cancellation) }) else { return false }
    if tags.contentIdentifier.map(exif.hasContentIdentifier) == true { return true }
    if let time = Self.seconds(exif.original), Self.wasFilmed(at: time, tags, duration: duration) { return true }
    guard let still = try sketch(of: photo) else { return false }
    return try evidence {
      try MediaError.naming(video) {
        let seeker = try FrameSeeker(path: video, threads: 1)
        return try [0, duration / 2, duration].contains { time in
          let frame = try seeker.frame(at: time, cancellation: cancellation)
          return areAlike(still, Sketch(try frame.bitmap(longSide: Self.sketchSide)))
        }
      }
    } ?? false
  }

  /// Returns whether a video was filmed at this local time. A video that has only UTC may be from any zone, and a phone
  /// may stamp it at either end.
  private static func wasFilmed(at time: Int, _ tags: VideoTags, duration: Double) -> Bool {
    let reach = Int(min(duration, Pairing.longestLiveVideo).rounded(.up)) + slack
    if let local = seconds(tags.local) { return abs(time - local) <= reach }
    guard let universal = seconds(tags.universal), let zone = MachineClock.zoneOffset(nearest: time - universal) else {
      return false
    }
    return abs(time - universal - zone) <= reach
  }

  private static func seconds(_ time: LocalTime?) -> Int? { time?.precision == .second ? time?.secondsAsIfUTC : nil }

  private func clock(of photo: BytePath) throws -> Int? {
    Self.seconds(try evidence { try Photo.exif(ofFileAt: photo, cancellation: cancellation) }?.original)
  }

  private func sketch(of photo: BytePath) throws -> Sketch? {
    try evidence { try Photo.open(photo, cancellation: cancellation) { try $0.decode(longSide: Self.sketchSide) } }
      .flatMap(Sketch.init)
  }

  private func areAlike(_ one: Sketch?, _ other: Sketch?) -> Bool {
    guard let one, let other else { return false }
    return one.likeness(toNearShot: other) != nil
  }

  private func evidence<Value>(_ read: () throws -> Value) throws -> Value? {
    let value = try? read()
    try cancellation.check()
    return value
  }
}
