import Basics
import CFFmpeg
import Platform

/// An open video file and its streams.
final class Container {
  typealias Stream = UnsafeMutablePointer<AVStream>

  /// A track with less than this share of the longest track's frames is taken for a set of stills.
  private static let leastShareOfFrames = 0.12
  /// The container formats that FFmpeg may open. None of them can refer to other files, as playlists do.
  private static let formats = "mov,matroska,avi,mpegts,mpeg,asf,flv,ogg,dv,mxf,rm"
  private static let musicFormats = formats + ",mp3,flac,wav,aac,aiff,caf,wv"

  let context: UnsafeMutablePointer<AVFormatContext>
  let file: File
  private let stream: FileStream
  private(set) var seams: Seams?
  private var mender: Seams.Mender?
  private var pictureIndex: Int32 = -1

  /// Opens a video so that its timestamps keep rising, even where those in the file start again.
  convenience init(path: BytePath) throws {
    try self.init(File(reading: path))
    if ["mpeg", "mpegts"].contains(formatName) { seams = try Seams.of(file) { try Container(file) } }
    guard let seams else {
      // This flag fills in missing timestamps by reading ahead to a later one. It is not used with seams, where that
      // one could be hours away.
      context.pointee.flags |= AVFMT_FLAG_GENPTS
      return
    }
    mender = Seams.Mender(seams, at: 0)
    pictureIndex = try video().pointee.index
  }

  /// Opens a file of which only the sound is wanted. It may be a video.
  convenience init(music path: BytePath) throws { try self.init(File(reading: path), isMusic: true) }

  private init(_ file: File, isMusic: Bool = false) throws {
    self.file = file
    guard try file.status.size > 0 else { throw Problem("the file is empty") }
    stream = try FileStream(file, isWriting: false)
    var opened = avformat_alloc_context()
    opened?.pointee.pb = stream.context
    opened?.pointee.io_open = { _, _, _, _, _ in likeness_av_io_error }
    var options: OpaquePointer?
    av_dict_set(&options, "format_whitelist", isMusic ? Self.musicFormats : Self.formats, 0)
    av_dict_set(&options, "protocol_whitelist", "none", 0)
    av_dict_set(&options, "export_xmp", "1", 0)
    defer { av_dict_free(&options) }
    // On failure this frees the context.
    let code = avformat_open_input(&opened, "", nil, &options)
    if code < 0, let error = stream.error { throw error }
    try FFmpeg.check(code, "it is not \(isMusic ? "music" : "a video") of a supported kind, or it is damaged")
    context = try allocated(opened)
    let probed = avformat_find_stream_info(context, nil)
    if let error = stream.error { throw error }
    try FFmpeg.check(probed, "its streams cannot be read")
  }

  deinit {
    var owned: UnsafeMutablePointer<AVFormatContext>? = context
    avformat_close_input(&owned)
  }

  var formatName: String { String(cString: context.pointee.iformat.pointee.name) }

  var streams: [Stream] {
    UnsafeBufferPointer(start: context.pointee.streams, count: Int(context.pointee.nb_streams)).compactMap { $0 }
  }

  /// The audio streams, starting with the one that players would choose.
  var soundStreams: [Stream] {
    let all = streams.filter { $0.pointee.codecpar.pointee.codec_type == AVMEDIA_TYPE_AUDIO }
    let preferred = av_find_best_stream(context, AVMEDIA_TYPE_AUDIO, -1, -1, nil, 0)
    return all.filter { $0.pointee.index == preferred } + all.filter { $0.pointee.index != preferred }
  }

  /// Returns the largest video stream that moves. Album covers and the stills of a motion photo do not count.
  func video() throws -> Stream {
    let pictures = streams.filter {
      $0.pointee.codecpar.pointee.codec_type == AVMEDIA_TYPE_VIDEO
        && $0.pointee.disposition & AV_DISPOSITION_ATTACHED_PIC == 0
    }
    let decodable = pictures.filter { avcodec_find_decoder($0.pointee.codecpar.pointee.codec_id) != nil }
    let candidates = decodable.isEmpty ? pictures : decodable
    let mostFrames = candidates.map(frameCount).max() ?? 0
    let moving = candidates.filter { frameCount(of: $0) >= mostFrames * Self.leastShareOfFrames }
    guard let best = moving.max(on: Self.pixelCount) else {
      throw Problem(soundStreams.isEmpty ? "it has no picture" : "it has sound but no picture")
    }
    return best
  }

  private static func pixelCount(of stream: Stream) -> Int {
    Int(stream.pointee.codecpar.pointee.width) * Int(stream.pointee.codecpar.pointee.height)
  }

  /// Returns a stream's number of frames. Only MP4 and AVI state it. For other formats it is estimated, in Matroska
  /// from the track's own length.
  private func frameCount(of stream: Stream) -> Double {
    if stream.pointee.nb_frames > 0 { return Double(stream.pointee.nb_frames) }
    var microseconds = max(context.pointee.duration, Int64(AV_TIME_BASE))
    if let length = av_dict_get(stream.pointee.metadata, "DURATION", nil, AV_DICT_IGNORE_SUFFIX) {
      av_parse_time(&microseconds, length.pointee.value, 1)
    }
    return Double(max(microseconds, 0)) / Double(AV_TIME_BASE) * Self.frameRate(of: stream)
  }

  /// Returns FFmpeg's name for a stream's codec, or the four letters in the file if FFmpeg does not know it.
  static func codecName(of stream: Stream) -> String {
    let parameters = stream.pointee.codecpar.pointee
    guard parameters.codec_id == AV_CODEC_ID_NONE else { return String(cString: avcodec_get_name(parameters.codec_id)) }
    var tag = [CChar](repeating: 0, count: Int(AV_FOURCC_MAX_STRING_SIZE))
    av_fourcc_make_string(&tag, parameters.codec_tag)
    return BytePath(cString: tag).description
  }

  static func frameRate(of stream: Stream) -> Double {
    [stream.pointee.avg_frame_rate, stream.pointee.r_frame_rate].map(av_q2d).first { (0.01...1000).contains($0) } ?? 25
  }

  /// Returns the width of a pixel divided by its height. Without a frame, the value comes from the header.
  func pixelShape(of stream: Stream, in frame: RawFrame? = nil) -> Double {
    let shape = av_q2d(av_guess_sample_aspect_ratio(context, stream, frame?.pointer))
    return (0.2...5).contains(shape) ? shape : 1
  }

  func tag(_ name: String) -> String? {
    av_dict_get(context.pointee.metadata, name, nil, 0).map { String(cString: $0.pointee.value) }
  }

  /// Reads the next packet. Returns false at the end of the file, or where it is truncated or damaged. An I/O error is
  /// thrown.
  func read(into packet: Packet) throws -> Bool {
    av_packet_unref(packet.pointer)
    let code = av_read_frame(context, packet.pointer)
    if let error = stream.error { throw error }
    guard code >= 0 else { return false }
    mender?.mend(&packet.pointer.pointee, isPicture: packet.pointer.pointee.stream_index == pictureIndex)
    return true
  }

  /// Seeks to a key frame at or before the timestamp, or with `orLater` to the nearest one after it. Returns false if
  /// that fails.
  @discardableResult
  func seek(_ stream: Stream, to stamp: Int64, orLater: Bool = false) -> Bool {
    guard let seams else {
      return av_seek_frame(context, stream.pointee.index, stamp, orLater ? 0 : AVSEEK_FLAG_BACKWARD) >= 0
    }
    let position = seams.keyFramePosition(atOrBefore: stamp)
    seek(toByte: position)
    mender = Seams.Mender(seams, at: position)
    return true
  }

  func seek(toByte position: Int64) { av_seek_frame(context, -1, position, AVSEEK_FLAG_BYTE) }
}
