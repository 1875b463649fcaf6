import Basics
import Platform

/// Finds the frame on screen at any time, decoding on from the last one where that is quicker than a seek.
package final class FrameSeeker {
  /// Times that went through text or arithmetic may fall a hair short of their frame's.
  private static let slack = 0.0005

  private let decoder: VideoDecoder
  private var current: VideoFrame?
  private var following: VideoFrame?

  package init(path: BytePath, threads: Int) throws { decoder = try VideoDecoder(path: path, threads: threads) }

  package var info: VideoInfo { decoder.info }

  package func frame(at time: Double, cancellation: Cancellation) throws -> VideoFrame {
    let wanted = time + Self.slack
    decoder.skipsSpareFramesUntil = time - max(0.3, 3 / info.frameRate)
    let position = current?.time ?? following?.time ?? 0
    let isAhead = wanted > (following?.time ?? position) + 3 && !(current != nil && following == nil)
    if (wanted < position && position > 0) || isAhead {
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

  /// The time of the frame `count` frames on from the one at `time`, or back if it is negative.
  package func time(stepping count: Int, from time: Double, cancellation: Cancellation) throws -> Double {
    var reached = try frame(at: time, cancellation: cancellation).time
    for _ in 0..<abs(count) {
      let target = count > 0 ? following?.time ?? reached : max(0, reached - 2 * Self.slack)
      reached = try frame(at: target, cancellation: cancellation).time
    }
    return reached
  }
}
