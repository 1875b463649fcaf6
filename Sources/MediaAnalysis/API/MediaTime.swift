/// A time in a video, or a length of time. It stands in for `CMTime`.
public struct MediaTime: Hashable, Comparable, Codable, Sendable {
  /// The number of seconds. A time in a video is counted from its first frame.
  public let seconds: Double

  /// Wraps `seconds`.
  public init(seconds: Double) { self.seconds = seconds }

  /// Whether `left` is earlier or shorter.
  public static func < (left: Self, right: Self) -> Bool { left.seconds < right.seconds }
}

/// A stretch of a video. It stands in for `CMTimeRange`.
public struct MediaTimeRange: Hashable, Codable, Sendable {
  /// The time at which the range starts.
  public let start: MediaTime
  /// The time just after the range.
  public let end: MediaTime
  /// The length of the range.
  public var duration: MediaTime { MediaTime(seconds: end.seconds - start.seconds) }

  /// Makes the range from `start` up to `end`.
  public init(start: MediaTime, end: MediaTime) {
    self.start = start
    self.end = end
  }

  init(_ start: Double, _ end: Double) { self.init(start: MediaTime(seconds: start), end: MediaTime(seconds: end)) }

  package var seconds: Range<Double> { start.seconds..<max(start, end).seconds }
}
