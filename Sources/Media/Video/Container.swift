import Basics
import CFFmpeg
import Platform

/// An open video file and its streams.
final class Container {
  /// None of these refers to other files, as playlists do.
  private static let formats = "mov,matroska,avi,mpegts,mpeg,asf,flv,ogg"

  let context: UnsafeMutablePointer<AVFormatContext>
  let file: File
  private let stream: FileStream

  init(path: BytePath) throws {
    file = try File(reading: path)
    guard try file.status.size > 0 else { throw Problem("the file is empty") }
    stream = try FileStream(file, isWriting: false)
    var opened = avformat_alloc_context()
    opened?.pointee.pb = stream.context
    opened?.pointee.io_open = { _, _, _, _, _ in likeness_av_io_error }
    var options: OpaquePointer?
    av_dict_set(&options, "format_whitelist", Self.formats, 0)
    av_dict_set(&options, "protocol_whitelist", "none", 0)
    av_dict_set(&options, "fflags", "+genpts", 0)
    defer { av_dict_free(&options) }
    // On failure this frees the context.
    let code = avformat_open_input(&opened, "", nil, &options)
    if code < 0, let error = stream.error { throw error }
    try FFmpeg.check(code, "it is not a video of a supported kind, or it is damaged")
    context = try allocated(opened)
    let probed = avformat_find_stream_info(context, nil)
    if let error = stream.error { throw error }
    try FFmpeg.check(probed, "its streams cannot be read")
  }

  deinit {
    var owned: UnsafeMutablePointer<AVFormatContext>? = context
    avformat_close_input(&owned)
  }

  var streams: [UnsafeMutablePointer<AVStream>] {
    UnsafeBufferPointer(start: context.pointee.streams, count: Int(context.pointee.nb_streams)).compactMap { $0 }
  }

  var audio: UnsafeMutablePointer<AVStream>? {
    streams[safe: Int(av_find_best_stream(context, AVMEDIA_TYPE_AUDIO, -1, -1, nil, 0))]
  }

  /// The largest picture stream. An album cover is no video.
  func video() throws -> UnsafeMutablePointer<AVStream> {
    let candidates = streams.filter {
      $0.pointee.codecpar.pointee.codec_type == AVMEDIA_TYPE_VIDEO
        && $0.pointee.disposition & AV_DISPOSITION_ATTACHED_PIC == 0
    }
    guard let best = candidates.max(on: { $0.pointee.codecpar.pointee.width }) else {
      throw Problem(audio == nil ? "it has no picture" : "it has sound but no picture")
    }
    return best
  }

  func tag(_ name: String) -> String? {
    av_dict_get(context.pointee.metadata, name, nil, 0).map { String(cString: $0.pointee.value) }
  }

  /// False at the end, which is also where a file is cut short or stops making sense. A disk's error is thrown.
  func read(into packet: Packet) throws -> Bool {
    av_packet_unref(packet.pointer)
    let code = av_read_frame(context, packet.pointer)
    if let error = stream.error { throw error }
    return code >= 0
  }
}
