import Basics
import Platform

/// Receives a video's frames and sound as a `VideoFeed` decodes them. Every call comes on the feed's thread.
package protocol VideoWatcher: AnyObject {
  /// Is called for about eight frames a second, which is often enough to follow motion.
  func glimpse(_ frame: VideoFrame) throws
  /// Is called for two frames a second, after `glimpse` for the same frame. `picture` is that frame, upright and at
  /// most 640 pixels across.
  func see(_ frame: VideoFrame, picture: Bitmap) throws
  /// Is called with mono sound at `VideoFeed.soundRate`.
  func hear(_ sound: Sound) throws
}

/// One decode of a video, which all analyses share. Only one thread may use it.
package final class VideoFeed {
  /// The sample rate in hertz. It is enough to tell a voice from the wind.
  package static let soundRate = 8000
  private static let workingSide = 640
  /// FFmpeg's decoders gain nothing from more threads than this, and each thread holds a frame.
  private static let mostThreads = 16
  private static let referenceFrames = 8
  /// The decoder runs ahead while faces are searched for or a model is compiled, until this many frames or bytes are
  /// waiting.
  private static let mostFramesAhead = 16
  private static let mostBytesAhead = 64_000_000

  /// A frame that is to be measured, and the sound that comes before it.
  private struct Step {
    /// The sounds of a step are limited, because one frame may stay for an hour while the sound goes on.
    static let mostSounds = 100

    var sounds: [Sound] = []
    var shown: (frame: VideoFrame, use: FrameSchedule.Use)?
  }

  package let path: BytePath
  /// The video's length in seconds. It is known once `run` has returned.
  package private(set) var duration = 0.0
  private var watchers: [any VideoWatcher] = []

  package init(path: BytePath) { self.path = path }

  /// Returns the feed's watcher of this type, adding it if there is none. Analyses that need the same measurements
  /// share it.
  package func watcher<Watcher: VideoWatcher>(_ make: @autoclosure () -> Watcher) -> Watcher {
    if let known = knownWatcher(Watcher.self) { return known }
    let watcher = make()
    watchers.append(watcher)
    return watcher
  }

  /// Returns the feed's watcher of this type, or nil if no analysis has added one.
  package func knownWatcher<Watcher: VideoWatcher>(_ type: Watcher.Type) -> Watcher? {
    watchers.lazy.compactMap { $0 as? Watcher }.first
  }

  /// Decodes the whole video, and shows it to the watchers. Blocks.
  package func run(threads wanted: Int, cancellation: Cancellation, progress: (Double) -> Void) throws {
    let threads = min(wanted + 1, Self.mostThreads)
    let sound = Sound.Format(channels: 1, rate: Self.soundRate)
    let decoder = try MediaError.naming(path) { try VideoDecoder(path: path, sound: sound, threads: threads) }
    if decoder.info.size.shortSide >= 720 { decoder.preferSpeed() }
    if decoder.info.frameRate > 20 { decoder.skipsSpareFramesUntil = .infinity }
    let frameBytes = decoder.info.size.pixelCount * 2
    let framesAhead = (Self.mostBytesAhead / max(frameBytes, 1)).clamped(to: 1...Self.mostFramesAhead)
    let cost = frameBytes * (threads + Self.referenceFrames + framesAhead)
    let statedDuration = max(decoder.info.duration, 1)
    var schedule = FrameSchedule()
    try DecodeMemory.holdingPixels(cost, cancellation: cancellation) {
      try MediaError.naming(path) {
        try ReadAhead.run(capacity: framesAhead) {
          try Self.nextStep(of: decoder, by: &schedule, cancellation: cancellation)
        } consume: { step in
          try cancellation.check()
          try show(step)
          if let (frame, use) = step.shown, use == .look { progress(min(1, frame.time / statedDuration)) }
        }
      }
    }
    duration = max(decoder.timeRead, 0.001)
    progress(1)
  }

  private static func nextStep(of decoder: VideoDecoder, by schedule: inout FrameSchedule, cancellation: Cancellation)
    throws -> Step?
  {
    var step = Step()
    while step.shown == nil, step.sounds.count < Step.mostSounds, let piece = try decoder.next() {
      try cancellation.check()
      switch piece {
      case .sound(let sound): step.sounds.append(sound)
      case .frame(let frame): step.shown = schedule.use(ofFrameAt: frame.time).map { (frame, $0) }
      }
    }
    return step.shown == nil && step.sounds.isEmpty ? nil : step
  }

  private func show(_ step: Step) throws {
    for watcher in watchers { try step.sounds.forEach(watcher.hear) }
    guard let (frame, use) = step.shown else { return }
    for watcher in watchers { try watcher.glimpse(frame) }
    guard use == .look else { return }
    let picture = try frame.bitmap(longSide: Self.workingSide)
    for watcher in watchers { try watcher.see(frame, picture: picture) }
  }
}

/// Chooses the frames to measure. The frames that get a look must not change between releases, because names are
/// anchored to face boxes in them.
private struct FrameSchedule {
  enum Use { case glimpse, look }

  /// These intervals are in seconds. The first frame of each beat gets a glimpse, and so does one frame between two
  /// beats.
  private static let beat = 0.25
  private static let betweenGlimpses = 0.09
  private static let betweenLooks = 0.4

  private var nextBeat = 0.0
  private var lastGlimpse = -Double.infinity
  private var lastLook = -Double.infinity

  mutating func use(ofFrameAt time: Double) -> Use? {
    let isOnBeat = time >= nextBeat - 0.02
    guard isOnBeat || min(time - lastGlimpse, nextBeat - time) >= Self.betweenGlimpses else { return nil }
    lastGlimpse = time
    guard isOnBeat else { return .glimpse }
    nextBeat = max(nextBeat + Self.beat, time + Self.beat * 0.6)
    guard time - lastLook >= Self.betweenLooks else { return .glimpse }
    lastLook = time
    return .look
  }
}
