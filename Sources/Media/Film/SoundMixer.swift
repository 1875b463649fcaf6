import Basics
import Platform

/// Passes the sound of a film's parts to its writer, and lays music under it.
final class SoundMixer {
  /// The music is measured over at most this many seconds.
  private static let measuredLength = 90.0
  private static let fadeOut = 2.0
  /// The music dips by about 12 dB under sound in the band of voices, and comes back only after a pause in the talk.
  private static let voiceBand: [Filter] = ["highpass=f=250", "highpass=f=250", "lowpass=f=3500"]
  private static let dip = "sidechaincompress=threshold=0.012:ratio=5:attack=40:release=900"

  private let writer: MP4Writer
  private var music: (track: Music, filter: SoundFilter)?
  private var samplesAdded = 0

  /// - Parameter length: The film's length in seconds.
  init(writer: MP4Writer, music path: BytePath?, length: Double, cancellation: Cancellation) throws {
    self.writer = writer
    guard let path else { return }
    let gain = try PartSound.evenGain(
      seconds: min(length, Self.measuredLength), cancellation: cancellation, read: Music(path: path).read)
    let fade = min(Self.fadeOut, length / 3)
    let filter = try SoundFilter([
      "volume=\(gain)dB", "afade=t=in:d=0.1", "afade=t=out:st=\(length - fade):d=\(fade)",
      Filter(Self.dip, side: [SoundFilter.source] + Self.voiceBand),
      Filter("amix=inputs=2:normalize=0", side: [SoundFilter.source]), PartSound.limiter,
    ])
    music = (try Music(path: path), filter)
  }

  /// Adds interleaved stereo samples.
  func add(_ samples: [Float]) throws {
    let count = samples.count / SoundTrack.channels
    samplesAdded += count
    try writer.add(
      sound: music.map { try $0.filter.pass(inputs: [$0.track.read(count), samples, samples]) } ?? samples)
  }

  /// Adds silence up to a time of the film.
  func rest(until time: Double) throws {
    try add(Array(repeating: 0, count: max(0, SoundTrack.sampleCount(in: time) - samplesAdded) * SoundTrack.channels))
  }

  func finish() throws { try writer.add(sound: music?.filter.pass(nil) ?? []) }
}
