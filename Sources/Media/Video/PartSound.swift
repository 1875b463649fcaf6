import Platform

/// Prepares the sound of one part of an export for encoding.
final class PartSound {
  /// The loudness that all parts are brought to, in LUFS. The −23 of broadcasting is too quiet on phones and laptops.
  private static let evenLoudness = -20.0
  /// The most that a part is amplified, in decibels. More would turn a quiet room into a roar.
  private static let mostGain = 24.0
  /// A part that is quieter than this, in LUFS, counts as silent and is not amplified.
  private static let silence = -60.0
  /// The limiter leaves room for the peaks that encoding adds.
  static let limiter: Filter = "alimiter=limit=0.8:level=0:latency=1"
  /// The length of the fade at each end, in seconds. It is too short to hear, and without it a join would click.
  private static let fade = 0.02
  private static let chunk = 4800

  private let track: SoundTrack
  private let filter: SoundFilter
  private var samplesRead = 0

  /// - Parameter isEvened: Whether to bring this part to the same loudness as the others.
  init(_ part: FilmPart, isEvened: Bool, cancellation: Cancellation) throws {
    track = try SoundTrack(path: part.path, at: part.span.lowerBound)
    guard isEvened && track.lack == nil else {
      filter = try SoundFilter([Self.limiter])
      return
    }
    let gain = try Self.evenGain(seconds: part.length, cancellation: cancellation, read: track.read)
    try track.seek(to: part.span.lowerBound)
    let fades: [Filter] = [
      "afade=t=in:d=\(Self.fade)", "afade=t=out:st=\(max(0, part.length - Self.fade)):d=\(Self.fade)",
    ]
    filter = try SoundFilter([Filter("volume=\(gain)dB"), Self.limiter] + fades)
  }

  /// Why only silence was written, or nil if there was sound.
  var lack: SoundLack? { track.hasHeardSound ? nil : track.lack ?? .noTrack }

  /// Writes sound until a total of `count` samples of the part have entered the filter.
  func write(upTo count: Int, to mixer: SoundMixer) throws {
    while samplesRead < count {
      let length = min(count - samplesRead, Self.chunk)
      try mixer.add(filter.pass(track.read(length)))
      samplesRead += length
    }
  }

  func finish(in mixer: SoundMixer) throws { try mixer.add(filter.pass(nil)) }

  /// Measures the loudness of a sound by EBU R 128, and returns the decibels that bring it to that of all parts.
  static func evenGain(seconds: Double, cancellation: Cancellation, read: (Int) throws -> [Float]) throws -> Double {
    let meter = try SoundFilter(["ebur128=metadata=1"])
    let total = SoundTrack.sampleCount(in: seconds)
    for start in stride(from: 0, to: total, by: chunk) {
      try cancellation.check()
      _ = try meter.pass(read(min(chunk, total - start)))
    }
    let loudness = meter.measurement("lavfi.r128.I") ?? silence
    return loudness > silence ? min(evenLoudness - loudness, mostGain) : 0
  }
}
