import Platform

extension PhotoLibrary {
  /// Returns what a front end last gave to `setBookmark`.
  package func bookmark() async -> [UInt8]? {
    try? await WorkerPool.files.run { [path = directory.bookmark] in
      try File(reading: path).readAll(limit: 100_000)
    }
  }

  /// Stores the bookmark beside the catalog. Without a catalog it stores nothing, so that a wiped library stays empty.
  package func setBookmark(_ bytes: [UInt8]) async throws {
    try await WorkerPool.files.run { [directory] in
      if FileSystem.exists(directory.catalog) {
        try PendingFile.write(bytes, to: directory.bookmark, permissions: 0o600)
      }
    }
  }
}
