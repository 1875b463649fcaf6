import Platform

/// The sound of one part of an export, as it is to be encoded.
final class PartSound {
  /// In LUFS. Phones and laptops play the −23 of broadcasting too quietly.
  private static let evenLoudness = -20.0
  /// In decibels. More would make a roar of a quiet room.
  private static let mostGain = 24.0
  /// In LUFS. What is quieter is as good as silence, and stays so.
  private static let silence = -60.0
  /// It leaves room for the peaks that encoding adds.
  private static let limiter = "alimiter=limit=0.8:level=0:latency=1"
  /// In seconds. A fade this short is not heard, and a join without it clicks.
  private static let fade = 0.02
  private static let chunk = 4800

  private let track: SoundTrack
  private let filter: SoundFilter
  private var samplesRead = 0

  /// - Parameter isEvened: Whether it gets the same loudness as the other parts.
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

  /// Why all that was written is silence. Nil if there was sound.
  var lack: SoundLack? { track.hasHeardSound ? nil : track.lack ?? .noTrack }

  /// Goes on until `count` samples of the part are on their way.
  func write(upTo count: Int, to writer: MP4Writer) throws {
    while samplesRead < count {
      let length = min(count - samplesRead, Self.chunk)
      try writer.add(sound: filter.pass(track.read(length)))
      samplesRead += length
    }
  }

  func finish(in writer: MP4Writer) throws { try writer.add(sound: filter.pass(nil)) }

  /// By EBU R 128, in LUFS.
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
