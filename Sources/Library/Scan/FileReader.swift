import Basics
import Platform

/// Reads new and changed files, and records in the catalog which item each is.
struct FileReader {
  private typealias Reading = (file: UnreadFile, result: Result<FileMetadata?, FileTrouble>)

  let mirror: DecisionMirror
  let readers: WorkerPool
  let clock: MachineClock
  let locator: Locator

  /// Returns whether some file had gone or changed since it was listed.
  func read(_ files: [UnreadFile]) async throws -> Bool {
    var readings: [Reading] = []
    try await forEachConcurrently(files, width: readers.threadCount * 2) { [readers, clock] file in
      (file, try await readers.runCancellable { try Self.read(file, clock: clock, cancellation: $0) })
    } receive: {
      readings.append($0)
    }
    try await mirror.editing { lock in
      try await carryDecisions(in: readings, holding: lock)
      try await record(readings.sorted(on: \.file.id), holding: lock)
    }
    try await locator.run()
    for case (_, .failure(let trouble)) in readings where trouble.needsListing { return true }
    return false
  }

  private static func read(_ file: UnreadFile, clock: MachineClock, cancellation: Cancellation) throws -> Result<
    FileMetadata?, FileTrouble
  > {
    do {
      return .success(try FileMetadata.read(file, clock: clock, cancellation: cancellation))
    } catch let error as SystemError where !error.isUnreachable && Pairing(file.path.name).role == .unknown {
      return .failure(.unread)
    } catch {
      guard let trouble = FileTrouble(error, with: file.path) else { throw error }
      return .failure(trouble)
    }
  }

  /// Before the catalog forgets what those files held, so that a scan that is killed in between does it again.
  private func carryDecisions(in readings: [Reading], holding lock: EditLock) async throws {
    let completed = readings.compactMap { try? $0.result.get() }.filter { !$0.formerContents.isEmpty }
    guard !completed.isEmpty else { return }
    try await mirror.change(holding: lock) { editor in
      for whole in completed {
        for former in whole.formerContents { try editor.moveDecisions(from: former, to: whole.content) }
      }
    }
  }

  /// The lock keeps a `forget` from coming between the two steps.
  private func record(_ given: [Reading], holding lock: EditLock) async throws {
    let readings = try await mirror.decisions.read { records in
      let forgotten = try records.forgottenNames()
      return try given.map { reading -> Reading in
        guard case .success(var metadata?) = reading.result else { return reading }
        metadata.tags.sets = try records.withoutForgotten(
          metadata.tags.sets, of: metadata.content, orientation: metadata.orientation)
        metadata.fields.words = forgotten.removed(from: metadata.fields.words)
        metadata.correctedDate = try records.date(of: metadata.content)
        return (reading.file, .success(metadata))
      }
    }
    try await mirror.catalog.write { tables in
      for case (let file, .success(let metadata)) in readings {
        if let metadata { try tables.files.record(metadata, for: file) } else { try tables.files.passOver(file.id) }
      }
      // Last, since a photo that fails sends its RAW file or video to be read again.
      for case (let file, .failure(let trouble)) in readings { try tables.files.record(trouble, with: file.id) }
    }
  }
}
