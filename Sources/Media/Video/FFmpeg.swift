import Basics
import CFFmpeg
import Glibc
import Platform

/// Handles FFmpeg's errors and its log.
enum FFmpeg {
  /// Turns off FFmpeg's log. Failures reach the caller as errors, and the log would only repeat them on the terminal.
  static let silence: Void = av_log_set_level(AV_LOG_QUIET)

  @discardableResult
  static func check(_ code: Int32, _ what: @autoclosure () -> String) throws -> Int32 {
    guard code < 0 else { return code }
    if code == likeness_av_no_memory { throw Problem.outOfMemory }
    var text = [CChar](repeating: 0, count: 128)
    av_strerror(code, &text, text.count)
    throw Problem("\(what()) (\(BytePath(cString: text)))")
  }
}

/// FFmpeg's only access to the disk, which is one file that we have opened. FFmpeg never sees a path.
final class FileStream {
  private(set) var context: UnsafeMutablePointer<AVIOContext>?
  /// The error of the last failed read or write. It says more than the code that FFmpeg passes on.
  private(set) var error: (any Error)?
  private let file: File
  private var position = 0

  init(_ file: File, isWriting: Bool) throws {
    FFmpeg.silence
    self.file = file
    let opaque = Unmanaged.passUnretained(self).toOpaque()
    let seek: @convention(c) (UnsafeMutableRawPointer?, Int64, Int32) -> Int64 = {
      FileStream.of($0)?.seek(to: Int($1), from: $2) ?? -1
    }
    context = try allocated(
      isWriting
        ? likeness_avio(
          opaque, nil, { FileStream.of($0)?.write(UnsafeRawBufferPointer(start: $1, count: Int($2))) ?? -1 }, seek)
        : likeness_avio(
          opaque, { FileStream.of($0)?.read(UnsafeMutableRawBufferPointer(start: $1, count: Int($2))) ?? -1 }, nil, seek
        ))
  }

  deinit {
    av_free(context?.pointee.buffer)
    avio_context_free(&context)
  }

  private static func of(_ opaque: UnsafeMutableRawPointer?) -> FileStream? {
    opaque.map { Unmanaged<FileStream>.fromOpaque($0).takeUnretainedValue() }
  }

  private func read(_ buffer: UnsafeMutableRawBufferPointer) -> Int32 {
    transfer { try file.read(into: buffer, at: position) }
  }

  private func write(_ buffer: UnsafeRawBufferPointer) -> Int32 {
    transfer {
      try file.write(buffer, at: position)
      return buffer.count
    }
  }

  private func transfer(_ body: () throws -> Int) -> Int32 {
    do {
      let count = try body()
      position += count
      return count > 0 ? Int32(count) : likeness_av_eof
    } catch {
      self.error = error
      return likeness_av_io_error
    }
  }

  private func seek(to offset: Int, from whence: Int32) -> Int64 {
    guard whence & AVSEEK_SIZE == 0 else { return Int64((try? file.status.size) ?? -1) }
    guard whence & ~AVSEEK_FORCE == SEEK_SET, (0..<1 << 60).contains(offset) else { return -1 }
    position = offset
    return Int64(offset)
  }
}

/// A reference to a decoded picture or a piece of sound.
final class RawFrame {
  let pointer: UnsafeMutablePointer<AVFrame>

  init() throws { pointer = try allocated(av_frame_alloc()) }

  deinit {
    var owned: UnsafeMutablePointer<AVFrame>? = pointer
    av_frame_free(&owned)
  }
}

/// A piece of an encoded stream.
final class Packet {
  let pointer: UnsafeMutablePointer<AVPacket>

  init() throws { pointer = try allocated(av_packet_alloc()) }

  deinit {
    var owned: UnsafeMutablePointer<AVPacket>? = pointer
    av_packet_free(&owned)
  }
}

/// A decoder or an encoder.
final class Codec {
  let pointer: UnsafeMutablePointer<AVCodecContext>

  init(
    _ codec: UnsafePointer<AVCodec>?, called name: String,
    configure: (UnsafeMutablePointer<AVCodecContext>) throws -> Void
  ) throws {
    guard let codec else { throw Problem("this FFmpeg has no \(name)", mayPass: true) }
    pointer = try allocated(avcodec_alloc_context3(codec))
    try configure(pointer)
    try FFmpeg.check(avcodec_open2(pointer, codec, nil), "the \(name) does not start")
  }

  convenience init(decoding stream: UnsafeMutablePointer<AVStream>, threads: Int) throws {
    let id = stream.pointee.codecpar.pointee.codec_id
    try self.init(avcodec_find_decoder(id), called: "decoder for \(String(cString: avcodec_get_name(id)))") { context in
      try FFmpeg.check(avcodec_parameters_to_context(context, stream.pointee.codecpar), "its header is damaged")
      context.pointee.pkt_timebase = stream.pointee.time_base
      context.pointee.thread_count = Int32(threads)
      context.pointee.max_pixels = Int64(Limits.videoMegapixels) * 1_000_000
    }
  }

  deinit {
    var owned: UnsafeMutablePointer<AVCodecContext>? = pointer
    avcodec_free_context(&owned)
  }
}
