import Basics
import Platform

/// Joins parts of videos into one file.
///
/// It always encodes the video again. A copied stream would bring along frames that were cut away. It could also keep
/// the position, which may be in the tags, in a track of its own, or in the video stream itself.
package struct ClipExport: Sendable {
  package struct Part: Sendable {
    package let path: BytePath
    package let span: Range<Double>

    package init(path: BytePath, span: Range<Double>) {
      self.path = path
      self.span = span
    }

    var length: Double { span.upperBound - span.lowerBound }
  }

  package struct Outcome: Sendable {
    /// The length of the export, in seconds.
    package var length = 0.0
    /// The parts that are silent, each with the reason.
    package var silentParts: [(path: BytePath, lack: SoundLack)] = []
  }

  private static let slack = 0.0005
  /// Decoding starts this many seconds early, because the deinterlacer compares each frame with the one before it.
  private static let runUp = 0.2

  var encoders = VideoEncoder.preferred
  package var stamp: VideoStamp?
  private let parts: [Part]
  private let evensLoudness: Bool

  package init(parts: [Part], evensLoudness: Bool) {
    self.parts = parts
    self.evensLoudness = evensLoudness
  }

  /// Writes the export. Blocks.
  package func write(to file: File, cancellation: Cancellation, progress: (Double) -> Void) throws -> Outcome {
    let described = try parts.map(\.path).unique.map { ($0, try VideoInfo.describe($0).info) }
    let infoByPath = Dictionary(uniqueKeysWithValues: described)
    let infos = parts.compactMap { infoByPath[$0.path] }
    guard let size = Self.size(for: zip(infos, parts).map { ($0.size, $1.length) }) else {
      throw Problem("there is nothing to export")
    }
    let total = parts.map(\.length).reduce(0, +)
    let frameRate = infos.map(\.frameRate).max() ?? 30
    let writer = try MP4Writer(
      file: file, size: size, frameRate: frameRate, encoders: encoders, tags: stamp?.tags ?? [:])
    var outcome = Outcome()
    for part in parts {
      let offset = outcome.length
      try MediaError.naming(part.path) {
        let sound = try PartSound(part, isEvened: evensLoudness, cancellation: cancellation)
        outcome.length += try copy(part, with: sound, to: writer, at: offset) { done in
          try cancellation.check()
          progress(min(1, (offset + done) / total))
        }
        if let lack = sound.lack { outcome.silentParts.append((part.path, lack)) }
      }
    }
    try writer.finish()
    try ExportSeal.add(to: file)
    return outcome
  }

  /// Chooses the size of the export. It is landscape or portrait like most of the footage, weighted by length and
  /// resolution, and as large as the largest part of that shape. Other parts get black bars.
  static func size(for footage: [(size: PixelSize, length: Double)]) -> PixelSize? {
    let shapes = [footage.filter { $0.size.aspect >= 1 }, footage.filter { $0.size.aspect < 1 }]
    let chosen = shapes.max { shape in shape.reduce(0) { $0 + $1.length * Double($1.size.shortSide) } }
    guard let best = chosen?.map(\.size).max(on: \.pixelCount) else { return nil }
    return PixelSize(width: max(2, best.width / 2 * 2), height: max(2, best.height / 2 * 2))
  }

  /// Encodes one part. Returns the length written, which is less than was asked for if the video ends first.
  private func copy(
    _ part: Part, with sound: PartSound, to writer: MP4Writer, at offset: Double, progress: (Double) throws -> Void
  ) throws -> Double {
    let decoder = try VideoDecoder(path: part.path, threads: Environment.processorCount)
    let from = part.span.lowerBound
    let to = part.span.upperBound
    if from > Self.runUp { try decoder.seek(to: from - Self.runUp) }
    func emit(_ frame: VideoFrame, from start: Double, to end: Double) throws {
      let span = (offset + start - from)..<(offset + max(start, end) - from)
      try writer.add(frame.bitmap(size: writer.size), during: span)
      // Samples are counted from the start of the export, so that rounding errors do not add up.
      let samples = SoundTrack.sampleCount(in: span.upperBound) - SoundTrack.sampleCount(in: offset)
      try sound.write(upTo: samples, to: writer)
    }

    /// A frame is held back until the next one shows how long it lasts.
    var held: (frame: VideoFrame, start: Double)?
    var reachedEnd = false
    let frames = Deinterlacer(reading: decoder)
    while let frame = try frames.next() {
      try progress(max(0, min(frame.time, to) - from))
      reachedEnd = frame.time >= to - Self.slack
      if reachedEnd { break }
      // A frame from before the start is left out, unless it stays in view for a quarter of a second after the start.
      let isSuperseded = held.map { $0.frame.time < from - Self.slack && frame.time - from < 0.25 } ?? true
      if let held, !isSuperseded { try emit(held.frame, from: held.start, to: frame.time) }
      held = (frame, isSuperseded ? from : frame.time)
    }
    let end = reachedEnd ? to : min(to, decoder.timeRead)
    guard let held, end > held.start else {
      throw Problem("it ends at \(Int(decoder.timeRead)) s, before the part to export")
    }
    try emit(held.frame, from: held.start, to: end)
    try sound.finish(in: writer)
    return end - from
  }
}
