import Basics
import CFFmpeg

/// The sound of a music file, in the format of a `SoundTrack`. It starts again when it ends. Every call blocks.
package final class Music {
  /// A shorter sound is no music, and opening it again and again would take long.
  private static let leastCount = SoundTrack.rate * SoundTrack.channels / 2

  private let path: BytePath
  private var container: Container
  private var codec: Codec
  private var streamIndex: Int32
  private let resampler = Resampler(format: Sound.Format(channels: SoundTrack.channels, rate: SoundTrack.rate))
  private let packet: Packet
  private var waiting: [Float] = []
  /// How many values the file has given since it was last opened.
  private var givenCount = 0

  /// Opens the file, and throws if it gives next to no sound.
  package init(path: BytePath) throws {
    self.path = path
    packet = try Packet()
    (container, codec, streamIndex) = try Self.open(path)
    try fill(to: Self.leastCount)
  }

  private static func open(_ path: BytePath) throws -> (Container, Codec, Int32) {
    try MediaError.naming(path) {
      let container = try Container(music: path)
      guard let stream = container.soundStreams.first else { throw Problem("it has no sound") }
      return (container, try Codec(decoding: stream, threads: 1), stream.pointee.index)
    }
  }

  /// Returns `count` samples for each channel, interleaved.
  func read(_ count: Int) throws -> [Float] {
    try fill(to: count * SoundTrack.channels)
    defer { waiting.removeFirst(count * SoundTrack.channels) }
    return Array(waiting.prefix(count * SoundTrack.channels))
  }

  private func fill(to count: Int) throws {
    while waiting.count < count {
      if try MediaError.naming(path, { try container.read(into: packet) }) {
        if packet.pointer.pointee.stream_index == streamIndex { try decode(packet) }
        continue
      }
      try decode(nil)
      guard givenCount >= Self.leastCount else { throw MediaError(path, "it has less than half a second of sound") }
      (container, codec, streamIndex) = try Self.open(path)
      givenCount = 0
    }
  }

  /// A damaged packet is skipped.
  private func decode(_ packet: Packet?) throws {
    avcodec_send_packet(codec.pointer, packet?.pointer)
    let frame = try RawFrame()
    while avcodec_receive_frame(codec.pointer, frame.pointer) >= 0 {
      guard let sound = resampler.convert(frame, time: nil) else { continue }
      waiting += sound.samples
      givenCount += sound.samples.count
    }
  }
}
