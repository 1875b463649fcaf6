import Basics
import Platform

/// Looks at a video as a `VideoFeed` decodes it. Every call comes on the feed's thread.
package protocol VideoWatcher: AnyObject {
  /// `picture` is the frame, upright and at most 640 pixels across.
  func see(_ frame: VideoFrame, picture: Bitmap) throws
  func hear(_ sound: Sound)
}

/// One decode of a video, for every analysis to share: four frames a second, and the sound. It stays on one thread.
package final class VideoFeed {
  private static let frameInterval = 0.25
  private static let workingSide = 640
  /// FFmpeg's decoders gain nothing from more, and each thread holds a frame.
  private static let mostThreads = 16
  private static let referenceFrames = 8

  package let path: BytePath
  /// In seconds. It is known once `run` has returned.
  package private(set) var duration = 0.0
  private var watchers: [any VideoWatcher] = []

  package init(path: BytePath) { self.path = path }

  /// The feed's one watcher of this type, which analyses that need the same measurements share.
  package func watcher<Watcher: VideoWatcher>(_ make: @autoclosure () -> Watcher) -> Watcher {
    for case let known as Watcher in watchers { return known }
    let watcher = make()
    watchers.append(watcher)
    return watcher
  }

  /// Blocks.
  package func run(threads wanted: Int, cancellation: Cancellation, progress: (Double) -> Void) throws {
    let threads = min(wanted + 1, Self.mostThreads)
    let decoder = try MediaError.naming(path) { try VideoDecoder(path: path, sound: .mono, threads: threads) }
    if decoder.info.size.shortSide >= 720 { decoder.preferSpeed() }
    if decoder.info.frameRate > 20 { decoder.skipsSpareFramesUntil = .infinity }
    let cost = decoder.info.size.pixelCount * 2 * (threads + Self.referenceFrames)
    try DecodeMemory.holdingPixels(cost, cancellation: cancellation) {
      try MediaError.naming(path) { try play(decoder, cancellation: cancellation, progress: progress) }
    }
    duration = max(decoder.timeRead, 0.001)
    progress(1)
  }

  private func play(_ decoder: VideoDecoder, cancellation: Cancellation, progress: (Double) -> Void) throws {
    var due = 0.0
    while let piece = try decoder.next() {
      try cancellation.check()
      switch piece {
      case .sound(let sound):
        for watcher in watchers { watcher.hear(sound) }
      case .frame(let frame) where frame.time >= due - 0.02:
        due = max(due + Self.frameInterval, frame.time + Self.frameInterval * 0.6)
        let picture = try frame.bitmap(longSide: Self.workingSide)
        for watcher in watchers { try watcher.see(frame, picture: picture) }
        progress(min(1, frame.time / max(decoder.info.duration, 1)))
      case .frame: break
      }
    }
  }
}
