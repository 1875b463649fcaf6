import Basics
import Platform

/// Finds the frame that is on screen at any time. It decodes forward from the previous frame if that is faster than
/// seeking.
package final class FrameSeeker {
  /// A time that went through text or arithmetic may be this many seconds short of its frame's time.
  private static let slack = 0.0005
  /// A frame that is more than this many seconds ahead is reached by seeking.
  private static let longestRun = 3.0

  private let decoder: VideoDecoder
  private var current: VideoFrame?
  private var following: VideoFrame?

  package init(path: BytePath, threads: Int) throws { decoder = try VideoDecoder(path: path, threads: threads) }

  package var info: VideoInfo { decoder.info }

  package func frame(at time: Double, cancellation: Cancellation) throws -> VideoFrame {
    let wanted = time + Self.slack
    decoder.skipsSpareFramesUntil = time - max(0.3, 3 / info.frameRate)
    let position = current?.time ?? following?.time ?? 0
    let isAtLastFrame = current != nil && following == nil
    let isFarAhead = wanted > (following?.time ?? position) + Self.longestRun && !isAtLastFrame
    let isBehind = wanted < position && position > 0
    if isBehind || isFarAhead {
      try decoder.seek(to: time)
      current = nil
      following = nil
    }
    if following == nil { following = try decoder.nextFrame() }
    while let next = following, next.time <= wanted || current == nil {
      try cancellation.check()
      current = next
      following = try decoder.nextFrame()
    }
    guard let current else { throw Problem("no frame can be decoded at \(Int(time)) s") }
    return current
  }

  /// Returns the time of the frame `count` frames after the one at `time`, or before it if `count` is negative.
  package func time(stepping count: Int, from time: Double, cancellation: Cancellation) throws -> Double {
    var reached = try frame(at: time, cancellation: cancellation).time
    for _ in 0..<abs(count) {
      let target = count > 0 ? following?.time ?? reached : max(0, reached - 2 * Self.slack)
      reached = try frame(at: target, cancellation: cancellation).time
    }
    return reached
  }
}
