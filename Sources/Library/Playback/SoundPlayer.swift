import Basics
import Foundation
import Media
import Model
import Platform
import Synchronization

/// Plays one video's sound at a time, on a thread of its own.
///
/// It reports how far the sound has come, and the picture follows that clock, waiting rather than going back. A late
/// frame is hardly seen, but a gap in the sound is heard, and going back costs a seek.
///
/// It is safe to share, because `speaker` and `open` are only touched on that one thread.
final class SoundPlayer: @unchecked Sendable {
  private static let pieceLength = SoundTrack.rate / 50
  private static let reportInterval = Duration.milliseconds(250)
  /// The seconds to sleep while the device is full. `patience` is how many seconds it may stay full, since a wireless
  /// device takes a while to wake.
  private static let nap = 0.005
  private static let patience = 3.0

  /// An error of the sound device, as opposed to the file.
  private struct DeviceFailure: Error { let cause: String }

  private let thread = WorkerPool(name: "sound", threads: 1)
  private let gain = Atomic<Float>(1)
  private let playing = Mutex(Cancellation())
  private var speaker: Speaker?
  private var open: (path: BytePath, track: SoundTrack)?

  /// Carries out an order without waiting for it. Orders take effect in the order of the calls.
  func follow(_ order: SoundOrder, report: @escaping @Sendable (SoundReport) -> Void) {
    switch order {
    case .setGain(let factor): gain.store(factor, ordering: .relaxed)
    case .pause: interrupt()
    case .release:
      interrupt()
      thread.submit { [self] in
        speaker = nil
        open = nil
      }
    case .play(let path, let span, let speed, let take):
      let cancellation = interrupt()
      thread.submit { [self] in
        play(path, span, speed: speed, until: cancellation) { report(SoundReport(take: take, $0)) }
      }
    }
  }

  /// Stops the current sound, and returns the cancellation for the next one.
  @discardableResult
  private func interrupt() -> Cancellation {
    playing.withLock { current in
      current.cancel()
      current = Cancellation()
      return current
    }
  }

  private func play(
    _ path: BytePath, _ span: Range<Double>, speed: Double, until cancellation: Cancellation,
    report: (SoundReport.News) -> Void
  ) {
    guard !cancellation.isCancelled else { return }
    do {
      let speaker = try self.speaker ?? Self.usingDevice(Speaker.init)
      self.speaker = speaker
      let track = try track(of: path, at: span.lowerBound)
      if let lack = track.lack {
        report(.silent(complaint: lack == .noTrack ? nil : "the video \(lack.explanation)"))
        return
      }
      defer { speaker.stop() }
      try feed(track, span, speed: speed, to: speaker, until: cancellation, report: report)
    } catch let failure as DeviceFailure {
      // The next play opens the device anew, since one may have been plugged in by then.
      speaker = nil
      report(.noDevice(cause: failure.cause))
    } catch {
      open = nil
      report(.silent(complaint: "the sound cannot be played: \(error)"))
    }
  }

  private func track(of path: BytePath, at time: Double) throws -> SoundTrack {
    if let open, open.path == path {
      try open.track.seek(to: time)
      return open.track
    }
    let track = try SoundTrack(path: path, at: time)
    open = (path, track)
    return track
  }

  private func feed(
    _ track: SoundTrack, _ span: Range<Double>, speed: Double, to speaker: Speaker, until cancellation: Cancellation,
    report: (SoundReport.News) -> Void
  ) throws {
    let length = SoundTrack.sampleCount(in: span.length)
    let tempo = speed == 1 ? nil : try SoundFilter(speed: speed)
    var read = 0
    var written = 0
    var waiting: ArraySlice<Float> = []
    var refusals = 0
    var reportDue = ContinuousClock.now
    while !cancellation.isCancelled {
      if waiting.isEmpty {
        let piece = try Self.piece(of: track, samplesLeft: length - read)
        read += piece.count / SoundTrack.channels
        waiting = try (tempo?.pass(piece) ?? piece)[...]
        continue
      }
      let taken = try Self.usingDevice { try speaker.write(waiting, gain: gain.load(ordering: .relaxed)) }
      guard taken > 0 else {
        // Refusals are counted instead of timed, so that time spent suspended in the shell is not blamed on the device.
        refusals += 1
        guard Double(refusals) * Self.nap < Self.patience else {
          throw DeviceFailure(cause: "the sound device does not answer")
        }
        Thread.sleep(forTimeInterval: Self.nap)
        continue
      }
      refusals = 0
      waiting = waiting.dropFirst(taken * SoundTrack.channels)
      written += taken
      guard .now >= reportDue else { continue }
      report(.reached(span.lowerBound + (Double(written) / Double(SoundTrack.rate) - speaker.backlog) * speed))
      reportDue = .now + Self.reportInterval
    }
  }

  /// Returns the next samples, or silence after the end of the span. A device starts and keeps time only while it is
  /// fed.
  private static func piece(of track: SoundTrack, samplesLeft: Int) throws -> [Float] {
    guard samplesLeft > 0 else { return Array(repeating: 0, count: pieceLength * SoundTrack.channels) }
    return try track.read(min(samplesLeft, pieceLength))
  }

  private static func usingDevice<Value>(_ work: () throws -> Value) throws -> Value {
    do {
      return try work()
    } catch {
      throw DeviceFailure(cause: "\(error)")
    }
  }
}
