import Basics
import CFFmpeg

/// Decodes a video in order. Times are in seconds from its first frame, according to the presentation timestamps.
///
/// Every call blocks, and only one thread at a time may use it.
package final class VideoDecoder {
  package enum Piece {
    case frame(VideoFrame)
    case sound(Sound)
  }

  package let info: VideoInfo
  /// Before this time, frames that no other frame refers to are skipped.
  package var skipsSpareFramesUntil = -Double.infinity
  /// The time at which the latest frame that was read ends, whether it was skipped or not.
  package private(set) var timeRead = 0.0

  private let container: Container
  private let videoStream: UnsafeMutablePointer<AVStream>
  private let video: Codec
  private var audio: (stream: UnsafeMutablePointer<AVStream>, codec: Codec, resampler: Resampler)?
  private let converter = FrameConverter()
  private let packet: Packet
  private var ready: [(frame: RawFrame, isSound: Bool)] = []
  private var isDrained = false
  private var skipsPictures = false
  private var origin = 0.0
  private var lastTime = -Double.infinity

  /// - Parameter sound: The format to convert the sound to. If it is nil, the sound is not read.
  package init(path: BytePath, sound: Sound.Format? = nil, threads: Int) throws {
    let container = try MediaError.naming(path) { try Container(path: path) }
    self.container = container
    info = try MediaError.naming(path) { try VideoInfo(container) }
    videoStream = try MediaError.naming(path) { try container.video() }
    video = try MediaError.naming(path) { try Codec(decoding: container.video(), threads: threads) }
    packet = try Packet()
    // A video is still worth having if its sound cannot be decoded.
    if let sound, let (stream, codec) = Self.firstDecodable(of: container.soundStreams) {
      audio = (stream, codec, Resampler(format: sound))
    }
    for stream in container.streams where stream != videoStream && stream != audio?.stream {
      stream.pointee.discard = AVDISCARD_ALL
    }

    // The first frame is decoded now because it defines time zero. It also carries the encoder's version, without which
    // some H.264 files decode to green blocks after a seek.
    while !ready.contains(where: { !$0.isSound }) {
      guard try decodeMore() else { throw MediaError(path, "no frame of it can be decoded") }
      if ready.count > 2000 { ready.removeFirst(1000) }
    }
    origin =
      ready.first { !$0.isSound }.flatMap { seconds($0.frame.pointer.pointee.best_effort_timestamp, in: videoStream) }
      ?? 0
    timeRead = 0
  }

  /// Returns the first audio stream that can be decoded. Newer iPhones put spatial audio first, which FFmpeg cannot
  /// decode, and a plain track after it.
  private static func firstDecodable(of streams: [Container.Stream]) -> (Container.Stream, Codec)? {
    for stream in streams {
      if let codec = try? Codec(decoding: stream, threads: 1) { return (stream, codec) }
    }
    return nil
  }

  /// Why there is no sound, or nil if sound is being decoded.
  var soundLack: SoundLack? {
    guard audio == nil else { return nil }
    return container.soundStreams.first.map { .noDecoder(codec: Container.codecName(of: $0)) } ?? .noTrack
  }

  /// Decodes only the sound from now on.
  func skipPictures() { skipsPictures = true }

  /// Skips the deblocking filter. It takes a fifth of the time, and makes no difference to measurements on a small
  /// copy.
  package func preferSpeed() { video.pointer.pointee.skip_loop_filter = AVDISCARD_ALL }

  /// Returns the next frame or piece of sound, or nil at the end.
  package func next() throws -> Piece? {
    while true {
      while ready.isEmpty {
        guard try decodeMore() else { return nil }
      }
      let (frame, isSound) = ready.removeFirst()
      let stamp = frame.pointer.pointee.best_effort_timestamp
      if !isSound {
        let time = seconds(stamp, in: videoStream) ?? max(lastTime + 1 / info.frameRate, 0)
        guard time > lastTime, time < Double(Limits.videoHours) * 3600 else { continue }
        lastTime = time
        timeRead = max(timeRead, time + 1 / info.frameRate)
        return .frame(videoFrame(frame, at: time))
      }
      if let audio, let sound = audio.resampler.convert(frame, time: seconds(stamp, in: audio.stream)) {
        return .sound(sound)
      }
    }
  }

  /// Returns the next frame, skipping any sound, or nil at the end.
  func nextFrame() throws -> VideoFrame? {
    while let piece = try next() {
      if case .frame(let frame) = piece { return frame }
    }
    return nil
  }

  /// Seeks to a key frame at or before `time`.
  package func seek(to time: Double) throws {
    // Some containers land after the key frame that is needed, so each further try starts earlier.
    for margin in [0, 1, 4, 16, 64, Double.infinity] {
      let target = time - margin
      let stamp = (origin + (target > 0 ? target : -1)) / av_q2d(videoStream.pointee.time_base)
      let position = Int64(stamp.clamped(to: -1e18...1e18).rounded())
      if !container.seek(videoStream, to: position) {
        if target > 0 { continue }
        container.seek(videoStream, to: position, orLater: true)
      }
      for codec in [video, audio?.codec] { if let codec { avcodec_flush_buffers(codec.pointer) } }
      audio?.resampler.reset()
      ready = []
      isDrained = false
      lastTime = -.infinity
      let first = try readToFirstFrame()
      if target <= 0 || first.map({ $0 <= time + 1e-4 }) == true { return }
    }
  }

  /// Reads up to the first key frame, and returns its time.
  private func readToFirstFrame() throws -> Double? {
    var sawKeyFrame = false
    guard !skipsPictures else {
      while !sawKeyFrame, try decodeMore(sawKeyFrame: &sawKeyFrame) {}
      let header = packet.pointer.pointee
      return seconds(header.pts, in: videoStream) ?? seconds(header.dts, in: videoStream)
    }
    while !ready.contains(where: { !$0.isSound }), try decodeMore(sawKeyFrame: &sawKeyFrame) {}
    return ready.first { !$0.isSound }.flatMap {
      seconds($0.frame.pointer.pointee.best_effort_timestamp, in: videoStream)
    }
  }

  private func videoFrame(_ raw: RawFrame, at time: Double) -> VideoFrame {
    // Some codecs cannot flag a frame as interlaced, and leave that to the container.
    let order = videoStream.pointee.codecpar.pointee.field_order
    if order != AV_FIELD_UNKNOWN && order != AV_FIELD_PROGRESSIVE && !likeness_is_interlaced(raw.pointer) {
      likeness_mark_interlaced(raw.pointer, order == AV_FIELD_TT || order == AV_FIELD_TB)
    }
    let pixelShape = container.pixelShape(of: videoStream, in: raw)
    return VideoFrame(time: time, raw: raw, pixelShape: pixelShape, info: info, converter: converter)
  }

  private func seconds(_ stamp: Int64, in stream: UnsafeMutablePointer<AVStream>) -> Double? {
    stamp == likeness_av_no_time ? nil : Double(stamp) * av_q2d(stream.pointee.time_base) - origin
  }

  private func decodeMore() throws -> Bool {
    var sawKeyFrame = true
    return try decodeMore(sawKeyFrame: &sawKeyFrame)
  }

  /// Feeds one packet to its decoder, or drains the decoders at the end. Returns false once nothing is left. A damaged
  /// packet is skipped.
  private func decodeMore(sawKeyFrame: inout Bool) throws -> Bool {
    guard !isDrained else { return false }
    guard try container.read(into: packet) else {
      isDrained = true
      try decode(nil, with: video)
      if let audio { try decode(nil, with: audio.codec) }
      return true
    }
    let header = packet.pointer.pointee
    if header.stream_index == videoStream.pointee.index {
      sawKeyFrame = sawKeyFrame || header.flags & AV_PKT_FLAG_KEY != 0
      guard sawKeyFrame && !skipsPictures else { return true }
      let time = seconds(header.pts, in: videoStream)
      if let time, time < info.duration + 1 {
        let length = Double(header.duration) * av_q2d(videoStream.pointee.time_base)
        timeRead = max(timeRead, time + (length > 0 ? length.clamped(to: 0...60) : 1 / info.frameRate))
      }
      video.pointer.pointee.skip_frame =
        time ?? .infinity < skipsSpareFramesUntil ? AVDISCARD_NONREF : AVDISCARD_DEFAULT
      try decode(packet, with: video)
    } else if let audio, header.stream_index == audio.stream.pointee.index {
      try decode(packet, with: audio.codec)
    }
    return true
  }

  private func decode(_ packet: Packet?, with codec: Codec) throws {
    avcodec_send_packet(codec.pointer, packet?.pointer)
    // With frame threads, a damaged frame's error arrives in that frame's turn, and good frames may follow it.
    var errors = 0
    while errors < 64 {
      let frame = try RawFrame()
      let code = avcodec_receive_frame(codec.pointer, frame.pointer)
      if code == likeness_av_again || code == likeness_av_eof { return }
      if code == likeness_av_no_memory { throw Problem.outOfMemory }
      if code < 0 { errors += 1 } else { ready.append((frame, codec !== video)) }
    }
  }
}
