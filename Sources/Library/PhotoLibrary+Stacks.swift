import Model
import Platform

extension PhotoLibrary {
  package func unexaminedPhotoCount() async throws -> Int { try await catalog.read { try $0.stacks.unexaminedCount() } }

  /// Returns the stacks and the sets of identical files, the oldest first.
  package func duplicates() async throws -> [DuplicateSet] {
    let files = try await catalog.read { try $0.stacks.duplicates() }
    let extras = try await tidySurvey.plan(.extras(only: nil)).removals.map { ($0.file.path, $0.entry.bytes) }
    return try await WorkerPool.files.runCancellable {
      try files.duplicateSets(extras: Dictionary(uniqueKeysWithValues: extras), cancellation: $0)
    }
  }
}
