import Basics
import CALSA
import Media

/// ALSA's default device, which takes the samples of a `SoundTrack`. No call waits for the device to play.
final class Speaker {
  /// The buffer's length in seconds. A change of volume is heard this much later, and a busy machine can stall this
  /// long without a gap.
  private static let bufferLength = 0.15

  private let device: OpaquePointer
  /// When everything that was written will have been heard, according to the machine's clock.
  private var drained = ContinuousClock.now

  init() throws {
    likeness_silence_alsa()
    var opened: OpaquePointer?
    let code = snd_pcm_open(&opened, "default", SND_PCM_STREAM_PLAYBACK, SND_PCM_NONBLOCK)
    guard let opened else { throw Self.problem(code) }
    device = opened
    try check(
      snd_pcm_set_params(
        device, SND_PCM_FORMAT_S16_LE, SND_PCM_ACCESS_RW_INTERLEAVED, UInt32(SoundTrack.channels),
        UInt32(SoundTrack.rate), 1, UInt32(Self.bufferLength * 1e6)))
  }

  deinit {
    snd_pcm_drop(device)
    snd_pcm_close(device)
  }

  /// The seconds of sound that are written and not yet heard.
  var backlog: Double { deviceBacklog ?? max(0, (drained - .now) / .seconds(1)) }

  /// The backlog that the device reports, or nil for a device that keeps no time, such as a file.
  private var deviceBacklog: Double? {
    var delay: snd_pcm_sframes_t = 0
    guard snd_pcm_delay(device, &delay) == 0, delay > 0 else { return nil }
    return Double(delay) / Double(SoundTrack.rate)
  }

  /// Writes samples, and returns how many of each channel the device took. It takes none while it is full.
  func write(_ samples: ArraySlice<Float>, gain: Float) throws -> Int {
    // A device that takes everything at once is fed at the pace of our own clock.
    guard deviceBacklog != nil || backlog < Self.bufferLength else { return 0 }
    let whole = samples.map { Int16(clamping: Int((($0 * gain).clamped(to: -1...1) * 32768).rounded())).littleEndian }
    let taken = snd_pcm_writei(device, whole, snd_pcm_uframes_t(whole.count / SoundTrack.channels))
    guard taken >= 0 else {
      // The device ran dry or was suspended, as happens after a stall or when the machine has slept.
      if taken != -Int(EAGAIN) { try check(snd_pcm_recover(device, Int32(taken), 1)) }
      return 0
    }
    let now = ContinuousClock.now
    let length = Duration.seconds(Double(taken) / Double(SoundTrack.rate))
    drained = deviceBacklog.map { now + .seconds($0) } ?? max(drained, now) + length
    return taken
  }

  /// Throws away what has not been heard yet.
  func stop() {
    snd_pcm_drop(device)
    snd_pcm_prepare(device)
    drained = .now
  }

  private func check(_ code: Int32) throws {
    if code < 0 { throw Self.problem(code) }
  }

  private static func problem(_ code: Int32) -> Problem {
    Problem(
      code == -ENOENT ? "there is no sound device" : "the sound device fails (\(String(cString: snd_strerror(code))))")
  }
}
