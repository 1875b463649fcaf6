import Basics
import Platform

/// Joins parts of videos into one file. It always re-encodes: a copied stream would bring along frames that were cut away.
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

  private static let slack = 0.0005
  private let parts: [Part]

  package init(parts: [Part]) { self.parts = parts }

  /// Blocks.
  /// - Returns: Its length in seconds.
  package func write(to file: File, cancellation: Cancellation, progress: (Double) -> Void)
    throws -> Double
  {
    let infos = try parts.map { try VideoInfo.describe($0.path).info }
    // The size that most of the footage has; the rest gets black bars.
    let lengths = Dictionary(zip(infos.map(\.size), parts.map(\.length)), uniquingKeysWith: +)
    guard let common = infos.map(\.size).max(on: { lengths[$0] ?? 0 }) else {
      throw Problem("there is nothing to export")
    }
    let size = PixelSize(width: max(2, common.width / 2 * 2), height: max(2, common.height / 2 * 2))
    let total = parts.map(\.length).reduce(0, +)
    let writer = try MP4Writer(file: file, size: size, frameRate: infos.map(\.frameRate).max() ?? 30)
    var offset = 0.0
    for part in parts {
      offset += try MediaError.naming(part.path) {
        try copy(part, to: writer, size: size, at: offset) { done in
          try cancellation.check()
          progress(min(1, (offset + done) / total))
        }
      }
    }
    try writer.finish()
    try ExportSeal.add(to: file)
    return offset
  }

  /// Returns the length written, which is less than asked for where the video ends first.
  private func copy(
    _ part: Part, to writer: MP4Writer, size: PixelSize, at offset: Double, progress: (Double) throws -> Void
  ) throws -> Double {
    let decoder = try VideoDecoder(path: part.path, sound: MP4Writer.sound, threads: Environment.processorCount)
    let from = part.span.lowerBound
    let to = part.span.upperBound
    // Sound is stored up to a second away from its picture, and its decoder needs a run-up.
    if from > 1.5 { try decoder.seek(to: from - 1.5) }
    func emit(_ frame: VideoFrame, from start: Double, to end: Double) throws {
      let picture = try frame.bitmap(size: size)
      try writer.add(picture, during: (offset + start - from)..<(offset + max(start, end) - from))
    }

    /// A frame is written when the next one tells how long it lasts.
    var held: (frame: VideoFrame, start: Double)?
    var soundTime = -Double.infinity
    var reachedEnd = false
    while let piece = try decoder.next() {
      switch piece {
      case .sound(let sound):
        soundTime = sound.time
        try place(sound, of: part, at: offset, in: writer)
      case .frame(let frame):
        try progress(max(0, min(frame.time, to) - from))
        reachedEnd = frame.time >= to - Self.slack
        guard !reachedEnd else { break }
        // A frame from before the start is left out, unless it stays in view for a good while after it.
        let isSuperseded = held.map { $0.frame.time < from - Self.slack && frame.time - from < 0.25 } ?? true
        if let held, !isSuperseded { try emit(held.frame, from: held.start, to: frame.time) }
        held = (frame, isSuperseded ? from : frame.time)
      }
      if reachedEnd && (soundTime >= to || decoder.timeRead > to + 1.5) { break }
    }
    let end = reachedEnd ? to : min(to, decoder.timeRead)
    guard let held, end > held.start else {
      throw Problem("it ends at \(Int(decoder.timeRead)) s, before the part to export")
    }
    try emit(held.frame, from: held.start, to: end)
    try padSound(to: Self.sample(offset + end - from), in: writer)
    return end - from
  }

  private static func sample(_ seconds: Double) -> Int {
    Int((seconds.clamped(to: -1e9...1e9) * Double(MP4Writer.sampleRate)).rounded())
  }

  /// Puts sound where its timestamp says: a gap becomes silence, and an overlap is dropped.
  private func place(_ sound: Sound, of part: Part, at offset: Double, in writer: MP4Writer) throws {
    var start = Self.sample(offset + sound.time - part.span.lowerBound)
    let end = Self.sample(offset + part.length)
    // Timestamps are rounded to as little as a millisecond; following that would click.
    if abs(start - writer.soundLength) < Self.sample(0.01) && writer.soundLength > Self.sample(offset) {
      start = writer.soundLength
    }
    guard start < end else { return }
    try padSound(to: start, in: writer)
    try writer.add(sound: sound.samples.prefix((end - start) * 2).dropFirst((writer.soundLength - start) * 2))
  }

  private func padSound(to length: Int, in writer: MP4Writer) throws {
    while writer.soundLength < length {
      try writer.add(sound: repeatElement(0, count: min(length - writer.soundLength, 4096) * 2))
    }
  }
}
