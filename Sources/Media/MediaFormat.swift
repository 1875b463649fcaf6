import Basics
import Platform

/// The format of a file, as its first bytes show.
package enum MediaFormat: Sendable {
  case jpeg, png, gif, bmp, webp, tiff, heif, jxl, psd, jpeg2000, raw, video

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
  /// Extensions of pictures that no camera writes beside a RAW file. Some cannot be read, and are listed so that the
  /// scan reports them.
  package static let rarePhotoExtensions: Set<String> = [
    "jxl", "psd", "psb", "jp2", "j2k", "j2c", "jpf", "jpx", "mpo", "jps", "insp", "xcf", "kra", "ora", "afphoto", "psp",
    "pspimage", "tga", "pcx", "pcd", "pct", "pict", "exr", "hdr", "jxr", "wdp", "hdp", "pbm", "pgm", "ppm", "pnm",
    "pam", "qoi", "bpg", "flif", "dds", "fpx", "gpr", "fff", "k25", "mdc", "ori", "eip", "lfp",
  ]
  /// Extensions of videos that are never half of a Live Photo.
  package static let rareVideoExtensions: Set<String> = [
    "asf", "dv", "dif", "mxf", "vob", "tod", "m2t", "mpe", "m2v", "m1v", "qt", "divx", "rm", "rmvb", "f4v", "ogm",
    "wtv", "insv", "braw", "r3d", "crm", "mjpeg", "mjpg",
  ]

  /// Returns nil if the file is neither a photo nor a video.
  package init?(_ file: File) throws {
    let head = try file.read(count: 600)
    func has(_ text: String, at offset: Int = 0) -> Bool {
      head.dropFirst(offset).starts(with: text.unicodeScalars.map { UInt8($0.value) })
    }
    // An MPEG transport stream has the sync byte 0x47 at the start of the last 188 bytes of each packet.
    func hasPackets(of size: Int) -> Bool {
      (0..<3).allSatisfy { head[safe: $0 * size + size - 188] == 0x47 } && head.contains(0)
    }
    let ending = file.path.fileExtension
    let isCalledRaw = Self.rawExtensions.contains(ending)
    let isCalledVideo = Self.videoExtensions.contains(ending) || Self.rareVideoExtensions.contains(ending)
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
    } else if has("\0\0\0\u{C}JXL ") || (has("\u{FF}\n") && Self.isCalledPhoto(ending)) {
      // A bare JPEG XL stream has a signature of only two bytes, so the extension must agree.
      self = .jxl
    } else if has("8BPS\0") {
      self = .psd
    } else if has("\0\0\0\u{C}jP  ") || has("\u{FF}O\u{FF}Q") {
      self = .jpeg2000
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
      || has("0&\u{B2}u\u{8E}f\u{CF}\u{11}") || has("\u{6}\u{E}+4\u{2}\u{5}\u{1}\u{1}") || has("\u{1F}\u{7}\0")
    {
      self = .video
    } else if !head.isEmpty && (isCalledRaw || isCalledVideo) {
      // RAW files and videos have more signatures than are worth listing, so their libraries decide.
      self = isCalledRaw ? .raw : .video
    } else {
      return nil
    }
  }

  private static func isCalledPhoto(_ ending: String) -> Bool {
    photoExtensions.contains(ending) || rarePhotoExtensions.contains(ending)
  }
}
