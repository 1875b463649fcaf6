import Basics
import Decisions
import Foundation
import Indexing
import Model
import Platform

extension PhotoLibrary {
  /// The catalog shows the correction when this returns. `regroup()` and `backUp()` are the slow part that follows.
  /// - Returns: What was done, as a sentence.
  @discardableResult
  package func apply(_ correction: Correction) async throws -> String {
    try await finishWipeIfBegun()
    let now = LocalTime(secondsSince1970: Int(options.now().timeIntervalSince1970), in: options.timeZone)
    let (done, hasMovedFiles) = try await mirror.editing { lock in
      if correction == .undo, let step = try await decisions.read({ try $0.lastTrashStep() }) {
        return (try await trasher.undo(step, holding: lock), true)
      }
      return (try await Corrector(stores: stores, forgetter: forgetter, lock: lock, now: now).apply(correction), false)
    }
    // A scan that is under way may hold this up for hours, so the files then wait for the next one.
    if hasMovedFiles, try await !directory.isScanning() { try await readFiles() }
    return done
  }

  /// Brings other faces in line with the decisions. It loads no vector unless one of those bears on the grouping.
  package func regroup() async throws { try await regrouper.run() }

  /// Imports a names file, completely or not at all. The import is one step of undo.
  package func importNames(from path: BytePath) async throws -> String {
    let file = try await WorkerPool.files.run {
      let bytes = try File(reading: path).readAll(limit: NamesFile.sizeLimit)
      do {
        return try NamesFile(reading: bytes)
      } catch {
        throw Problem("cannot import \(path): \(error)")
      }
    }
    try await finishWipeIfBegun()
    let done = try await mirror.change(undoableAs: "Imported names") { try $0.merge(file) }
    // A file here may not be the one for which such an ID stands, which the next scan finds out.
    if case let shared = file.sharedContents, !shared.isEmpty {
      try await catalog.write { try $0.files.readAgain(holding: shared) }
    }
    try await DiscardFollower(stores: stores).run()
    return done
  }
}
