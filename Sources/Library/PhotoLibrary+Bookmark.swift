import Platform

extension PhotoLibrary {
  /// What a front end last gave to `setBookmark`.
  package func bookmark() async -> [UInt8]? {
    try? await WorkerPool.files.run { [path = directory.bookmark] in
      try File(reading: path).readAll(limit: 100_000)
    }
  }

  /// It is kept beside the catalog, so a wiped library stays empty.
  package func setBookmark(_ bytes: [UInt8]) async throws {
    try await WorkerPool.files.run { [directory] in
      if FileSystem.exists(directory.catalog) {
        try PendingFile.write(bytes, to: directory.bookmark, permissions: 0o600)
      }
    }
  }
}
