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
  private static let limiter = "alimiter=limit=0.8:level=0:latency=1"
  /// The length of the fade at each end, in seconds. It is too short to hear, and without it a join would click.
  private static let fade = 0.02
  private static let chunk = 4800

  private let track: SoundTrack
  private let filter: SoundFilter
  private var samplesRead = 0

  /// - Parameter isEvened: Whether to bring this part to the same loudness as the others.
  init(_ part: ClipExport.Part, isEvened: Bool, cancellation: Cancellation) throws {
    track = try SoundTrack(path: part.path, at: part.span.lowerBound)
    guard isEvened && track.lack == nil else {
      filter = try SoundFilter([Self.limiter])
      return
    }
    let loudness = try Self.loudness(of: track, seconds: part.length, cancellation: cancellation)
    try track.seek(to: part.span.lowerBound)
    let gain = loudness > Self.silence ? min(Self.evenLoudness - loudness, Self.mostGain) : 0
    let fades = ["afade=t=in:d=\(Self.fade)", "afade=t=out:st=\(max(0, part.length - Self.fade)):d=\(Self.fade)"]
    filter = try SoundFilter(["volume=\(gain)dB", Self.limiter] + fades)
  }

  /// Why only silence was written, or nil if there was sound.
  var lack: SoundLack? { track.hasHeardSound ? nil : track.lack ?? .noTrack }

  /// Writes sound until a total of `count` samples of the part have entered the filter.
  func write(upTo count: Int, to writer: MP4Writer) throws {
    while samplesRead < count {
      let length = min(count - samplesRead, Self.chunk)
      try writer.add(sound: filter.pass(track.read(length)))
      samplesRead += length
    }
  }

  func finish(in writer: MP4Writer) throws { try writer.add(sound: filter.pass(nil)) }

  /// Measures the loudness according to EBU R 128, in LUFS.
  private static func loudness(of track: SoundTrack, seconds: Double, cancellation: Cancellation) throws -> Double {
    let meter = try SoundFilter(["ebur128=metadata=1"])
    let total = SoundTrack.sampleCount(in: seconds)
    for start in stride(from: 0, to: total, by: chunk) {
      try cancellation.check()
      _ = try meter.pass(track.read(min(chunk, total - start)))
    }
    return meter.measurement("lavfi.r128.I") ?? silence
  }
}
