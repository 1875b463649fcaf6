import Basics
import Model
import Platform

/// What a photo's file says about how it was taken. A date that the user set is ignored, since many photos may share
/// it.
package struct Shot: Hashable, Sendable {
  /// Near shots that follow each other within this many seconds are a burst.
  static let longestGap = 10

  /// A camera's counter has at least this many digits, and advances by at most `mostFramesPerSecond` in a second.
  private static let counterDigits = 4
  private static let mostFramesPerSecond = 40

  package let camera: String?
  package let size: PixelSize
  /// When the photo was taken, in seconds. It is nil unless the time is known to the second.
  package let time: Int?
  /// Whether the time comes from the file's tags or sidecar, and not from its name or from a service that received it.
  let isTimedByCamera: Bool
  private let millisecond: Int?
  /// The file's name without the camera's counter. `frameNumber` is that counter.
  private let series: Substring
  private let frameNumber: Int?

  init(
    camera: String?, size: PixelSize, taken: LocalTime?, source: DateSource?, millisecond: Int? = nil, stem: String = ""
  ) {
    self.camera = camera
    self.size = size
    time = source != .disk && taken?.precision == .second ? taken?.secondsAsIfUTC : nil
    isTimedByCamera = time != nil && [.sidecar, .exif, .xmp].contains(source)
    self.millisecond = millisecond
    let digits = stem.reversed().prefix(while: \.isNumber).count
    series = stem.dropLast(digits)
    frameNumber = digits >= Self.counterDigits ? Int(stem.suffix(digits)) : nil
  }

  package func isSecondsFrom(_ other: Shot) -> Bool {
    guard let time, let otherTime = other.time else { return false }
    return camera == other.camera && abs(time - otherTime) <= Self.longestGap
  }

  /// Returns whether the two are separate exposures. Shots from a tripod look like copies, and only the camera's clock
  /// and counter tell them apart.
  func isAnotherExposure(than other: Shot) -> Bool {
    guard isTimedByCamera, other.isTimedByCamera, camera == other.camera else { return false }
    guard time == other.time else { return size == other.size || isSecondsFrom(other) }
    if let millisecond, let otherMillisecond = other.millisecond { return millisecond != otherMillisecond }
    guard camera != nil, size == other.size, series == other.series, let frameNumber,
      let otherNumber = other.frameNumber
    else { return false }
    return (1...Self.mostFramesPerSecond).contains(abs(frameNumber - otherNumber))
  }
}
