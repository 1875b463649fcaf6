import Basics
import Platform

/// What a file is, by its first bytes.
package enum MediaFormat: Sendable {
  case jpeg, png, gif, bmp, webp, tiff, heif, raw, video

  package static let photoExtensions: Set<String> = [
    "jpg", "jpeg", "jpe", "jfif", "heic", "heif", "hif", "avif", "png", "webp", "tif", "tiff", "gif", "bmp",
  ]
  package static let rawExtensions: Set<String> = [
    "3fr", "arw", "cr2", "cr3", "crw", "dcr", "dng", "erf", "iiq", "kdc", "mef", "mos", "mrw", "nef", "nrw", "orf",
    "pef", "raf", "rw2", "rwl",
    "sr2", "srf", "srw", "x3f",
  ]
  package static let videoExtensions: Set<String> = [
    "mp4", "m4v", "mov", "mkv", "webm", "avi", "mts", "m2ts", "3gp", "3g2", "mpg", "mpeg", "wmv", "flv", "ogv",
  ]
  package static let summary =
    "JPEG, HEIC, AVIF, PNG, WebP, TIFF, GIF, BMP, camera RAW; MP4, MOV, MKV, WebM, AVI, MTS, 3GP"

  /// Nil for what is neither a photo nor a video.
  package init?(_ file: File) throws {
    let head = try file.read(count: 600)
    func has(_ text: String, at offset: Int = 0) -> Bool {
      head.dropFirst(offset).starts(with: text.unicodeScalars.map { UInt8($0.value) })
    }
    func hasPackets(of size: Int) -> Bool {
      (0..<3).allSatisfy { head[safe: $0 * size + size - 188] == 0x47 } && head.contains(0)
    }
    let isCalledRaw = Self.rawExtensions.contains(file.path.fileExtension)
    if has("\u{FF}\u{D8}\u{FF}") {
      self = .jpeg
    } else if has("\u{89}PNG\r\n") {
      self = .png
    } else if has("GIF87a") || has("GIF89a") {
      self = .gif
    } else if has("BM") && has("\0\0\0", at: 15) {
      self = .bmp
    } else if has("RIFF") && has("WEBP", at: 8) {
      self = .webp
    } else if ["FUJIFILM", "IIRO", "IIRS", "MMOR", "IIU\0", "\0MRM", "FOVb"].contains(where: { has($0) })
      || has("ftypcrx ", at: 4) || has("HEAPCCDR", at: 6)
    {
      self = .raw
    } else if ["II*\0", "MM\0*", "II+\0", "MM\0+"].contains(where: { has($0) }) {
      self = .tiff
    } else if has("ftyp", at: 4) {
      let brands = Array(head.prefix(max(12, head.prefix(4).bigEndian)).dropFirst(8)).chunks(of: 4).map {
        String(decoding: $0, as: UTF8.self)
      }
      if ["M4A ", "M4B "].contains(brands.first) { return nil }
      self = brands.contains(where: ["heic", "heix", "mif1", "avif"].contains) ? .heif : .video
    } else if ["moov", "mdat", "wide", "pnot"].contains(where: { has($0, at: 4) }) || has("\u{1A}E\u{DF}\u{A3}")
      || has("AVI LIST", at: 8)
      || has("\0\0\u{1}\u{BA}") || hasPackets(of: 188) || hasPackets(of: 192)
    {
      self = .video
    } else if !head.isEmpty && (isCalledRaw || Self.videoExtensions.contains(file.path.fileExtension)) {
      // These have more signatures than are worth listing; their libraries decide.
      self = isCalledRaw ? .raw : .video
    } else {
      return nil
    }
  }
}
