import Basics
import CFFmpeg
import Platform

/// What a video's header says.
package struct VideoInfo: Sendable {
  /// Upright, with square pixels.
  package let size: PixelSize
  package let orientation: Orientation
  /// As stated. A file that was cut short holds less.
  package let duration: Double
  package let frameRate: Double

  init(_ container: Container) throws {
    let stream = try container.video()
    let parameters = stream.pointee.codecpar.pointee
    let stretch = container.pixelShape(of: stream)
    let stored = PixelSize(width: Int((Double(parameters.width) * stretch).rounded()), height: Int(parameters.height))
    try Limits.check(stored, megapixels: Limits.videoMegapixels)
    orientation = likeness_display_matrix(stream).map(Self.orientation) ?? .upright
    size = orientation.apply(to: stored)
    let own = Double(stream.pointee.duration) * av_q2d(stream.pointee.time_base)
    let stated = own > 0 ? own : Double(container.context.pointee.duration) / Double(AV_TIME_BASE)
    duration = max(0, container.seams?.duration ?? stated)
    guard duration <= Double(Limits.videoHours) * 3600 else {
      throw Problem("it is above the limit of \(Limits.videoHours) hours")
    }
    frameRate = Container.frameRate(of: stream)
  }

  /// Reads the header, and samples the rest for the content ID. No picture is decoded.
  package static func describe(_ path: BytePath) throws -> (info: VideoInfo, contentID: String) {
    try MediaError.naming(path) {
      let container = try Container(path: path)
      return (try VideoInfo(container), try contentID(of: container.file))
    }
  }

  /// The same, with what its header and its first frame say about it.
  package static func describeWithTags(_ path: BytePath) throws -> (info: VideoInfo, tags: VideoTags, contentID: String)
  {
    try MediaError.naming(path) {
      let container = try Container(path: path)
      return (try VideoInfo(container), try VideoTags(container), try contentID(of: container.file))
    }
  }

  /// The matrix takes a stored point (x, y) to (ax + cy, bx + dy).
  private static func orientation(_ matrix: UnsafePointer<Int32>) -> Orientation {
    let a = Int(matrix[0])
    let b = Int(matrix[1])
    let c = Int(matrix[3])
    let d = Int(matrix[4])
    if abs(b) > abs(a) { return c < 0 ? (b < 0 ? .transverse : .turnRight) : (b < 0 ? .turnLeft : .transposed) }
    return a < 0 ? (d < 0 ? .upsideDown : .mirrored) : (d < 0 ? .flipped : .upright)
  }

  /// Sixteen samples of the media data, and its length. It does not depend on FFmpeg, whose releases differ.
  private static func contentID(of file: File) throws -> String {
    let range = try mediaRanges(in: file).max(on: \.count) ?? 0..<0
    let sample = 32 * 1024
    let hasher = ContentHasher()
    hasher.add(range.count)
    let count = range.count <= 16 * sample ? 1 : 16
    for index in 0..<count {
      let length = count == 1 ? range.count : sample
      hasher.add(try file.read(count: length, at: range.lowerBound + (range.count - length) / 15 * index)[...])
    }
    return ContentID.text(hasher)
  }

  /// Tells apart videos that share a content ID, by all of their media data. Blocks.
  package static func restID(of path: BytePath, cancellation: Cancellation) throws -> String {
    let file = try File(reading: path)
    let hasher = ContentHasher()
    let chunk = 1 << 20
    for range in try mediaRanges(in: file) {
      for start in stride(from: range.lowerBound, to: range.upperBound, by: chunk) {
        try cancellation.check()
        hasher.add(try file.read(count: min(chunk, range.upperBound - start), at: start)[...])
      }
    }
    return hasher.digest
  }

  /// In MP4 and its kin, the `mdat` boxes, which tagging moves but does not change. Elsewhere the whole file.
  private static func mediaRanges(in file: File) throws -> [Range<Int>] {
    let size = try file.status.size
    var position: Int = 0
    var found: [Range<Int>] = []
    for _ in 0..<64 {
      guard let box = ISOBox(header: try file.read(count: 16, at: position)[...], at: position, limit: size) else {
        break
      }
      if box.type == "mdat" { found.append(box.body) }
      // Fragments are many and alike.
      if box.type == "moof" { return [0..<size] }
      position = box.body.upperBound
    }
    return found.isEmpty ? [0..<size] : found
  }
}
