import Basics
import Model

/// What a page that shows a video is doing with it.
struct Playback: Sendable {
  /// A stretch of playing that the sound follows without a break. When it changes, the sound starts again.
  struct Run: Equatable, Sendable {
    let path: BytePath
    /// How often the time has been changed other than by playing.
    let jumpCount: Int
    /// The time at which the page will stop playing.
    let end: Double
    var speed = 1.0
  }

  let time: Double
  /// The current run, or nil while the video is paused.
  var run: Run?

  var speed: Double { run?.speed ?? 1 }
}

/// Keeps the sound with whatever video is playing, and the picture in step with the sound.
struct SoundState: Sendable {
  private static let volumeStep = 10
  /// How many seconds the picture waits for the sound to start.
  private static let grace = 1.0

  /// The volume in percent.
  private var volume = 100
  private var isMuted = false
  /// Whether the last attempt to play gave no sound.
  private var isSilent = false
  private var isHoldingDevice = false
  private var current: (run: Playback.Run, tab: Tab)?
  /// The number of the latest order to play. Reports about earlier orders are ignored.
  private var take = 0
  /// The seconds by which the picture is ahead of the sound.
  private var lead = 0.0
  private var hasToldOfDevice = false
  private var hasToldOfFile = false

  /// A note for the scrubber's title. It is empty while there is sound at full volume.
  var label: String {
    let setting = isMuted ? "muted" : volume < 100 ? "volume \(volume)%" : nil
    return [isSilent ? "no sound" : nil, setting].compactMap { $0 }.joined(separator: ", ")
  }

  /// Changes the volume for the action `mute`, `louder` or `quieter`.
  mutating func adjust(_ action: Action) -> SoundOrder {
    if action == .mute {
      isMuted.toggle()
    } else {
      isMuted = false
      volume = (volume + (action == .louder ? Self.volumeStep : -Self.volumeStep)).clamped(to: 0...100)
    }
    // The gain is the square of the volume, so that the steps sound about even.
    let share = Float(volume) / 100
    return .setGain(isMuted ? 0 : share * share)
  }

  /// Returns the order that keeps the sound with the video. Call it after every event. `playback` is nil while no video
  /// is on the screen.
  mutating func follow(_ playback: Playback?, on tab: Tab) -> SoundOrder? {
    guard let playback else { return release() }
    guard let run = playback.run else {
      lead = 0
      return exchange(&current, with: nil) == nil ? nil : .pause
    }
    if let current, current == (run, tab) { return nil }
    current = (run, tab)
    isHoldingDevice = true
    take += 1
    lead = Self.grace * run.speed
    return .play(run.path, span: playback.time..<max(playback.time, run.end), speed: run.speed, take: take)
  }

  private mutating func release() -> SoundOrder? {
    guard isHoldingDevice else { return nil }
    isHoldingDevice = false
    isSilent = false
    hasToldOfFile = false
    current = nil
    return .release
  }

  /// Takes a report from the sound. `time` is the time that the picture shows.
  mutating func receive(_ report: SoundReport, at time: Double) -> [Intent] {
    guard report.take == take, current != nil else { return [] }
    lead = 0
    isSilent = true
    switch report.news {
    case .reached(let heard):
      lead = time - heard
      isSilent = false
    case .noDevice(let cause) where !hasToldOfDevice:
      hasToldOfDevice = true
      return [.note("Playing without sound: \(cause)")]
    case .silent(let complaint?) where !hasToldOfFile:
      hasToldOfFile = true
      return [.complain(complaint)]
    case .noDevice, .silent: break
    }
    return []
  }

  /// Returns how far the picture moves while these seconds pass.
  ///
  /// The picture follows the sound's clock, and waits rather than goes back. A late frame is hardly seen, but a gap in
  /// the sound is heard, and going back costs a seek.
  mutating func pictureStep(in seconds: Double) -> Double {
    let step = seconds - lead
    lead = max(0, -step)
    return max(0, step)
  }
}
