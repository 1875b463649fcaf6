import Model
import Platform

extension PhotoLibrary {
  /// The best first. An item that is in no stack comes alone.
  package func stack(of item: ItemID) async throws -> [Item] {
    try await catalog.read { try $0.stacks.members(ofStackWith: item) }
  }

  package func unexaminedPhotoCount() async throws -> Int { try await catalog.read { try $0.stacks.unexaminedCount() } }

  /// The oldest first.
  package func duplicates() async throws -> [DuplicateSet] {
    let files = try await catalog.read { try $0.stacks.duplicates() }
    return try await WorkerPool.files.runCancellable { try files.duplicateSets(cancellation: $0) }
  }
}
