import Basics
import CFFmpeg
import Platform
import Synchronization

/// The points in an MPEG stream where its clock restarts or jumps, as it does in recordings that were joined end to
/// end.
///
/// Timestamps are in the time base that all streams of such a file share. Positions are bytes from the start of the
/// file.
struct Seams: Sendable {
  private struct Piece {
    let position: Int64
    /// What to add to the piece's timestamps so that they continue from the previous piece.
    let offset: Int64
  }

  private typealias Point = (position: Int64, stamp: Int64)

  /// A gap of more than this many seconds between two frames is taken for a seam.
  private static let longestPause = 10.0
  /// The results so far, by file version. Playing and exporting open a file many times, and surveying a joined one
  /// reads all of it.
  private static let surveyed = Mutex<[Int: Seams?]>([:])

  /// The length of all pieces together, in seconds.
  private(set) var duration = 0.0
  private var pieces = [Piece(position: 0, offset: 0)]
  private var keyFrames: [Point] = []

  /// Returns the file's seams, or nil if its clock runs without a break. `open` must return a container that this call
  /// may consume.
  static func of(_ file: File, open: () throws -> Container) throws -> Seams? {
    let version = try file.status.version
    if let known = surveyed.withLock({ $0[version] }) { return known }
    let container = try open()
    let found = try mayHaveSeams(container) ? Seams(surveying: container) : nil
    surveyed.withLock {
      if $0.count >= 16 { $0.removeAll() }
      $0[version] = .some(found)
    }
    return found
  }

  /// Samples the clock at a few dozen positions. They lie closer together at the start, where a short piece could hide.
  private static func mayHaveSeams(_ container: Container) throws -> Bool {
    let stream = try container.video()
    let size = Int64(try container.file.status.size)
    guard size > 4_000_000 else { return true }
    let nearStart = sequence(first: Int64(100_000)) { $0 * 3 / 2 }.prefix { $0 < size / 24 }
    let positions = [0] + nearStart + (1..<24).map { size / 24 * $0 } + [size - 100_000]
    var points: [Point] = []
    for position in positions {
      container.seek(toByte: position)
      if let packet = try container.nextStampedPacket(of: stream) { points.append((packet.pos, packet.dts)) }
    }
    let steps = zip(points, points.dropFirst()).filter { $1.position > $0.position }.map { earlier, later in
      (
        bytes: Double(later.position - earlier.position),
        seconds: Double(later.stamp &- earlier.stamp) * av_q2d(stream.pointee.time_base)
      )
    }
    let usualPace = steps.map { $0.seconds / $0.bytes }.sorted()[safe: steps.count / 2] ?? 0
    return steps.contains { step in
      let expected = step.bytes * usualPace
      return step.seconds < max(0, expected / 3 - 1) || step.seconds > expected * 3 + longestPause
    }
  }

  private init?(surveying container: Container) throws {
    let stream = try container.video()
    let tick = av_q2d(stream.pointee.time_base)
    let frameLength = Int64(1 / Container.frameRate(of: stream) / tick)
    var stamps: (first: Int64, last: Int64)?
    var position: Int64 = 0
    let packet = try Packet()
    container.seek(toByte: 0)
    while try container.read(into: packet) {
      let header = packet.pointer.pointee
      guard header.stream_index == stream.pointee.index, header.dts != likeness_av_no_time else { continue }
      position = max(position, header.pos)
      var stamp = header.dts &+ pieces[pieces.count - 1].offset
      if let last = stamps?.last, !(-0.2...Self.longestPause).contains(Double(stamp &- last) * tick) {
        stamp = last &+ frameLength
        pieces.append(Piece(position: position, offset: stamp &- header.dts))
      }
      stamps = (stamps?.first ?? stamp, stamp)
      if header.flags & AV_PKT_FLAG_KEY != 0 { keyFrames.append((position, stamp)) }
    }
    guard pieces.count > 1, let stamps else { return nil }
    duration = Double(stamps.last &- stamps.first &+ frameLength) * tick
  }

  func keyFramePosition(atOrBefore stamp: Int64) -> Int64 { keyFrames.last { $0.stamp <= stamp }?.position ?? 0 }

  /// Corrects the timestamps of packets as they are read, starting at a given position.
  struct Mender {
    private let pieces: [Piece]
    private var current = 0
    private var pictureStamp: Int64?

    init(_ seams: Seams, at position: Int64) {
      pieces = seams.pieces
      advance(to: position)
    }

    mutating func mend(_ packet: inout AVPacket, isPicture: Bool) {
      if isPicture { advance(to: packet.pos) }
      guard let stamp = [packet.dts, packet.pts].first(where: { $0 != likeness_av_no_time }) else { return }
      let offset = isPicture ? pieces[current].offset : offsetOfSound(at: stamp)
      if isPicture { pictureStamp = stamp &+ offset }
      if packet.dts != likeness_av_no_time { packet.dts &+= offset }
      if packet.pts != likeness_av_no_time { packet.pts &+= offset }
    }

    private mutating func advance(to position: Int64) {
      while let next = pieces[safe: current + 1], next.position <= position { current += 1 }
    }

    /// Sound is stored a little before or after its picture, so near a seam it may belong to the neighbouring piece.
    private func offsetOfSound(at stamp: Int64) -> Int64 {
      guard let pictureStamp else { return pieces[current].offset }
      let offsets = [current, current - 1, current + 1].compactMap { pieces[safe: $0]?.offset }
      return offsets.min { (stamp &+ $0 &- pictureStamp).magnitude } ?? 0
    }
  }
}

extension Container {
  /// Returns the next packet of a stream that has a timestamp, or nil if none comes soon.
  fileprivate func nextStampedPacket(of stream: Stream) throws -> (pos: Int64, dts: Int64)? {
    let packet = try Packet()
    for _ in 0..<500 {
      guard try read(into: packet) else { break }
      let header = packet.pointer.pointee
      if header.stream_index == stream.pointee.index, header.dts != likeness_av_no_time, header.pos >= 0 {
        return (header.pos, header.dts)
      }
    }
    return nil
  }
}
