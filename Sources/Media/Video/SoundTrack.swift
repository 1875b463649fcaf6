import Basics

/// A video's sound as one unbroken run of stereo samples, on the same timeline as its frames.
///
/// Any gaps before, between and after the pieces of sound in the file are filled with silence. Every call blocks.
package final class SoundTrack {
  package static let rate = 48000
  package static let channels = 2
  /// Gaps shorter than this are closed. Timestamps may be rounded to a millisecond, and following them exactly would
  /// click.
  private static let slack = sampleCount(in: 0.01)
  /// Decoding starts this many seconds early. Sound is stored up to a second away from its picture, and its decoder
  /// needs a run-up.
  private static let runUp = 1.5

  /// Whether any of the samples read so far came from the file.
  private(set) var hasHeardSound = false
  private let decoder: VideoDecoder
  /// The number of the next sample to read, counted from the first frame.
  private var position = 0
  private var pending: (start: Int, samples: [Float])?
  /// The sample at which the last piece ended, or nil after a seek.
  private var lastEnd: Int?

  package init(path: BytePath, at time: Double) throws {
    decoder = try VideoDecoder(path: path, sound: Sound.Format(channels: Self.channels, rate: Self.rate), threads: 1)
    decoder.skipPictures()
    position = Self.sampleCount(in: time)
    if time > Self.runUp { try seek(to: time) }
  }

  /// Why the file gives no sound, or nil if it has sound.
  package var lack: SoundLack? { decoder.soundLack }

  package static func sampleCount(in seconds: Double) -> Int {
    Int((seconds.clamped(to: -1e9...1e9) * Double(rate)).rounded())
  }

  package func seek(to time: Double) throws {
    if lack == nil { try decoder.seek(to: time - Self.runUp) }
    position = Self.sampleCount(in: time)
    pending = nil
    lastEnd = nil
  }

  /// Returns `count` samples for each channel, interleaved.
  package func read(_ count: Int) throws -> [Float] {
    let end = position + count
    var output: [Float] = []
    while position < end {
      guard let (start, samples) = try currentPiece(), start <= position else {
        let silence = min(end, pending?.start ?? end) - position
        output += repeatElement(0, count: silence * Self.channels)
        position += silence
        continue
      }
      let taken = samples.dropFirst((position - start) * Self.channels).prefix((end - position) * Self.channels)
      output += taken
      position += taken.count / Self.channels
      hasHeardSound = true
    }
    return output
  }

  /// Returns the first piece that ends after the current position, or nil if there are no more.
  private func currentPiece() throws -> (start: Int, samples: [Float])? {
    while lack == nil {
      if let pending, pending.start + pending.samples.count / Self.channels > position { return pending }
      pending = nil
      guard let piece = try decoder.next() else { break }
      guard case .sound(let sound) = piece else { continue }
      var start = Self.sampleCount(in: sound.time)
      if let lastEnd, abs(start - lastEnd) < Self.slack { start = lastEnd }
      lastEnd = start + sound.samples.count / Self.channels
      pending = (start, sound.samples)
    }
    return nil
  }
}

/// Why a video gives no sound.
package enum SoundLack: Equatable, Sendable {
  case noTrack
  case noDecoder(codec: String)

  /// A phrase that follows the file's name in a message.
  package var explanation: String {
    switch self {
    case .noTrack: "has no sound"
    case .noDecoder(let codec): "has sound that FFmpeg cannot decode (\(codec))"
    }
  }
}
