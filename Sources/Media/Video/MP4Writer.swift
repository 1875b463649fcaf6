import Basics
import CFFmpeg
import Platform

/// Encodes pictures, and sound as AAC, into an MP4 file.
final class MP4Writer {
  private static let sampleRate = SoundTrack.rate

  private let stream: FileStream
  private let context: UnsafeMutablePointer<AVFormatContext>
  private let video: Codec
  private let audio: Codec

  private let packet: Packet
  private var durations: [Int64: Int64] = [:]
  private var lastTick: Int64 = -1
  private var waitingSound: [Float] = []
  private var samplesSent = 0

  /// Both sides of `size` must be even.
  init(file: File, size: PixelSize, frameRate: Double, encoders: [VideoEncoder], tags: [String: String] = [:]) throws {
    stream = try FileStream(file, isWriting: true)
    packet = try Packet()
    video = try VideoEncoder.openFirst(of: encoders, size: size, frameRate: frameRate)
    audio = try Codec(avcodec_find_encoder(AV_CODEC_ID_AAC), called: "AAC encoder") {
      $0.pointee.sample_fmt = AV_SAMPLE_FMT_FLTP
      $0.pointee.sample_rate = Int32(Self.sampleRate)
      $0.pointee.bit_rate = 160_000
      $0.pointee.time_base = AVRational(num: 1, den: Int32(Self.sampleRate))
      $0.pointee.flags |= AV_CODEC_FLAG_GLOBAL_HEADER
      av_channel_layout_default(&$0.pointee.ch_layout, 2)
    }

    var created: UnsafeMutablePointer<AVFormatContext>?
    try FFmpeg.check(avformat_alloc_output_context2(&created, nil, "mp4", nil), "this FFmpeg cannot write MP4")
    context = try allocated(created)
    context.pointee.pb = stream.context
    for codec in [video, audio] {
      let track = try allocated(avformat_new_stream(context, nil))
      track.pointee.time_base = codec.pointer.pointee.time_base
      try check(avcodec_parameters_from_context(track.pointee.codecpar, codec.pointer))
    }
    for (name, value) in tags { av_dict_set(&context.pointee.metadata, name, value, 0) }
    try check(avformat_write_header(context, nil))
  }

  deinit { avformat_free_context(context) }

  /// Adds a picture that `FilmFrames` has made.
  func add(_ frame: RawFrame, during span: Range<Double>) throws {
    let start = Self.tick(span.lowerBound)
    let end = Self.tick(span.upperBound)
    guard start > lastTick else { return }
    // A frame from a decoder still has its type, which the encoder would take as an order.
    frame.pointer.pointee.pict_type = AV_PICTURE_TYPE_NONE
    frame.pointer.pointee.pts = start
    durations[start] = max(end - start, 1)
    lastTick = start
    try encode(frame, with: video)
  }

  /// Adds interleaved stereo samples.
  func add(sound: some Sequence<Float>) throws {
    waitingSound += sound
    while waitingSound.count >= Int(audio.pointer.pointee.frame_size) * 2 {
      try sendSound(Int(audio.pointer.pointee.frame_size))
    }
  }

  func finish() throws {
    if !waitingSound.isEmpty { try sendSound(waitingSound.count / 2) }
    for codec in [video, audio] { try encode(nil, with: codec) }
    try check(av_write_trailer(context))
  }

  private static func tick(_ seconds: Double) -> Int64 {
    Int64((seconds * Double(VideoEncoder.ticksPerSecond)).rounded())
  }

  private func sendSound(_ count: Int) throws {
    let frame = try RawFrame()
    frame.pointer.pointee.format = AV_SAMPLE_FMT_FLTP.rawValue
    frame.pointer.pointee.nb_samples = Int32(count)
    frame.pointer.pointee.sample_rate = Int32(Self.sampleRate)
    frame.pointer.pointee.pts = Int64(samplesSent)
    av_channel_layout_default(&frame.pointer.pointee.ch_layout, 2)
    try check(av_frame_get_buffer(frame.pointer, 0))
    for channel in 0..<2 {
      let plane = UnsafeMutableRawPointer(frame.pointer.pointee.extended_data[channel])?.assumingMemoryBound(
        to: Float.self)
      for index in 0..<count { plane?[index] = waitingSound[index * 2 + channel] }
    }
    waitingSound.removeFirst(count * 2)
    samplesSent += count
    try encode(frame, with: audio)
  }

  private func encode(_ frame: RawFrame?, with codec: Codec) throws {
    try check(avcodec_send_frame(codec.pointer, frame?.pointer))
    let index = codec === video ? 0 : 1
    while case let code = avcodec_receive_packet(codec.pointer, packet.pointer), code != likeness_av_again,
      code != likeness_av_eof
    {
      try check(code)
      if codec === video {
        packet.pointer.pointee.duration = durations.removeValue(forKey: packet.pointer.pointee.pts) ?? 0
      }
      packet.pointer.pointee.stream_index = Int32(index)
      if let track = context.pointee.streams[index] {
        av_packet_rescale_ts(packet.pointer, codec.pointer.pointee.time_base, track.pointee.time_base)
      }
      try check(av_interleaved_write_frame(context, packet.pointer))
    }
  }

  private func check(_ code: Int32) throws {
    if let error = stream.error { throw error }
    try FFmpeg.check(code, "the video cannot be encoded")
  }
}
