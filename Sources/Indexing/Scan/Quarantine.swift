import Basics
import Catalog
import Media
import Metadata
import Model
import Platform

/// Deals with the files that were being processed when a scan died, so that one bad file cannot kill every scan.
package struct Quarantine: Sendable {
  private static let crashed = FileTrouble.failed(
    "it crashed its decoder; it is skipped until it changes", mayPass: false)

  package let catalog: Catalog
  /// The command that runs `decode` in a child process on a path that is appended to it, and prints its progress line
  /// by line.
  let command: [BytePath]?
  let timeLimit: Duration

  /// Reads the journal of a scan that died. A file that crashed its decoder is recorded as failed. The others may be
  /// innocent, so they become suspects and wait for a check.
  func takeOverLeftovers(from journal: BytePath) async throws {
    let leftovers = try await WorkerPool.files.run { WorkJournal.leftovers(at: journal) }
    try await catalog.write { tables in
      for (path, didCrash) in leftovers {
        guard let file = try tables.files.id(at: path) else { continue }
        if didCrash {
          try tables.files.record(Self.crashed, with: file)
        } else {
          try tables.files.setSuspect(true, file)
        }
      }
    }
    try await WorkerPool.files.run { try FileSystem.remove(journal) }
  }

  /// Decodes each suspect in a child process, one at a time. Returns whether there were any.
  func checkSuspects(report: @escaping ProgressReport) async throws -> Bool {
    let suspects = try await catalog.read { try $0.files.suspects() }
    let waiter = WorkerPool(name: "check", threads: 1)
    for (file, path) in suspects {
      let trouble = try await waiter.runCancellable { try check(path, cancellation: $0, report: report) }
      try await catalog.write { tables in
        if let trouble {
          try tables.files.record(trouble, with: file)
        } else {
          try tables.files.setSuspect(false, file)
        }
      }
    }
    return !suspects.isEmpty
  }

  /// Decodes a file in a child process, and returns nil if that is safe. An ordinary error counts as safe, and the scan
  /// will run into it itself. It blocks.
  private func check(_ path: BytePath, cancellation: Cancellation, report: ProgressReport) throws -> FileTrouble? {
    guard let command else { return nil }
    let phase = ScanProgress.Phase("Checking \(path.name.description.printable)")
    report(ScanProgress(phase, fraction: 0))
    var lastAdvance: SuspendingClock.Instant?
    let ending = try Subprocess.runBound(command + [path], limit: timeLimit, cancellation: cancellation) { output in
      lastAdvance = .now
      let lastLine = String(decoding: output, as: UTF8.self).split(separator: "\n").last
      if let fraction = lastLine.flatMap({ Double($0) }) { report(ScanProgress(phase, fraction: fraction)) }
    }
    switch ending {
    case .exited: return nil
    case .some(let ending) where ending.isCrash: return Self.crashed
    case .killed: return .failed("decoding it takes too much memory, or was killed", mayPass: true)
    case nil:
      // A long video that is still making progress at the time limit is harmless.
      if let lastAdvance, .now - lastAdvance < timeLimit / 2 { return nil }
      return .failed("decoding it did not finish in \(timeLimit.components.seconds) s", mayPass: true)
    }
  }

  /// Decodes a file. This is what the child process runs, and `progress` receives the fraction done. It blocks.
  package static func decode(_ path: BytePath, progress: (Double) -> Void) throws {
    if try MediaFormat(File(reading: path)) == .video {
      try VideoFeed(path: path).run(
        threads: Environment.processorCount, cancellation: Cancellation(), progress: progress)
    } else {
      try Photo.open(path, cancellation: Cancellation()) { photo in
        _ = try photo.xmp.map(XMPPacket.init)
        try DecodedPhoto(photo).lookCloser(longSide: .max)
      }
    }
  }
}
