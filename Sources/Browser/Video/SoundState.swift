import Basics
import Model

/// What a page that shows a video is doing with it.
struct Playback: Sendable {
  /// What the sound follows without a break. When it changes, the sound starts anew.
  struct Run: Equatable, Sendable {
    let path: BytePath
    /// How often the time has been set other than by playing.
    let jumpCount: Int
    /// The time after which the page will not play on.
    let end: Double
  }

  let time: Double
  /// Nil while it is paused.
  var run: Run?
}

/// Keeps the sound with whatever video is playing, and the picture in step with the sound.
struct SoundState: Sendable {
  private static let volumeStep = 10
  /// In seconds: how long the picture waits for the sound to start.
  private static let grace = 1.0

  /// In percent.
  private var volume = 100
  private var isMuted = false
  /// Whether the last try to play gave no sound.
  private var isSilent = false
  private var isHoldingDevice = false
  private var current: (run: Playback.Run, tab: Tab)?
  /// It numbers the orders to play, so that news of an earlier one is not believed.
  private var take = 0
  /// The seconds by which the picture is ahead of the sound.
  private var lead = 0.0
  private var hasToldOfDevice = false
  private var hasToldOfFile = false

  /// For the scrubber's title. Empty while there is sound at full volume.
  var label: String {
    let setting = isMuted ? "muted" : volume < 100 ? "volume \(volume)%" : nil
    return [isSilent ? "no sound" : nil, setting].compactMap { $0 }.joined(separator: ", ")
  }

  /// For the actions `mute`, `louder` and `quieter`.
  mutating func adjust(_ action: Action) -> SoundOrder {
    if action == .mute {
      isMuted.toggle()
    } else {
      isMuted = false
      volume = (volume + (action == .louder ? Self.volumeStep : -Self.volumeStep)).clamped(to: 0...100)
    }
    // Squared, so that the steps sound about even.
    let share = Float(volume) / 100
    return .setGain(isMuted ? 0 : share * share)
  }

  /// Call it after every event. `playback` is nil while no video is on the screen.
  mutating func follow(_ playback: Playback?, on tab: Tab) -> SoundOrder? {
    guard let playback else { return release() }
    guard let run = playback.run else { return exchange(&current, with: nil) == nil ? nil : .pause }
    if let current, current == (run, tab) { return nil }
    current = (run, tab)
    isHoldingDevice = true
    take += 1
    lead = Self.grace
    return .play(run.path, span: playback.time..<max(playback.time, run.end), take: take)
  }

  private mutating func release() -> SoundOrder? {
    guard isHoldingDevice else { return nil }
    isHoldingDevice = false
    isSilent = false
    hasToldOfFile = false
    current = nil
    return .release
  }

  /// `time` is that of the picture.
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

  /// How far the picture moves while these seconds pass. It waits for the sound rather than go back, which costs a seek.
  mutating func pictureStep(in seconds: Double) -> Double {
    let step = seconds - lead
    lead = max(0, -step)
    return max(0, step)
  }
}
