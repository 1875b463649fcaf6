import Basics
import Model
import Platform

/// What a photo's file says of its taking. A date that the user gave it does not count, since many may share one.
struct Shot: Hashable, Sendable {
  /// In seconds. Near shots that follow each other this closely are a burst.
  static let longestGap = 10

  let camera: String?
  let size: PixelSize
  /// In seconds. Nil unless it is known to the second.
  let time: Int?
  /// Whether the time is in the file, and not in its name or from a service that received it.
  let isTimedByCamera: Bool

  init(camera: String?, size: PixelSize, taken: LocalTime?, source: DateSource?) {
    self.camera = camera
    self.size = size
    time = source != .disk && taken?.precision == .second ? taken?.secondsAsIfUTC : nil
    isTimedByCamera = time != nil && [.sidecar, .exif, .xmp].contains(source)
  }

  func isSecondsFrom(_ other: Shot) -> Bool {
    guard let time, let otherTime = other.time else { return false }
    return camera == other.camera && abs(time - otherTime) <= Self.longestGap
  }

  /// Shots from a tripod look like copies, and only the camera's clock tells them apart.
  func isAnotherExposure(than other: Shot) -> Bool {
    isTimedByCamera && other.isTimedByCamera && time != other.time && camera == other.camera
      && (size == other.size || isSecondsFrom(other))
  }
}
