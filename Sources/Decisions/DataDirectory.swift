import Basics
import Platform

/// Where one library keeps its files. Its directories double as the locks between processes.
package struct DataDirectory: Sendable {
  package let root: BytePath

  package init(root: BytePath) {
    self.root = root
  }

  package var names: BytePath { root / "names.sqlite" }
  package var backups: BytePath { root / "backups" }
  package var analysis: BytePath { root / "analysis" }
  package var cache: BytePath { root / "cache" }
  package var catalog: BytePath { cache / "catalog.sqlite" }
  package var journal: BytePath { cache / "in-work.journal" }
  package var log: BytePath { cache / "likeness.log" }
  package var bookmark: BytePath { cache / "bookmark.json" }
  /// The files that are not databases.
  package var looseFiles: [BytePath] { [journal, log, bookmark] }

  /// Creates the directories that are missing, and checks that they can be written.
  package func prepare() async throws {
    try await WorkerPool.files.run {
      try FileSystem.makeDirectory(root)
      try FileSystem.checkWritable(root)
      // A directory that already holds other things keeps the permissions that its owner gave it.
      if try FileSystem.list(root).isEmpty { try? FileSystem.setPermissions(root, to: 0o700) }
      for directory in [analysis, cache] {
        try FileSystem.makeDirectory(directory)
        try FileSystem.checkWritable(directory)
      }
    }
  }

  /// Takes the scan lock, which is held for a whole scan.
  package func lockScanning(onWait: @Sendable () -> Void = {}) async throws -> ScanLock {
    ScanLock(lock: try await DirectoryLock.acquire(root, onWait: onWait))
  }

  package func isScanning() async throws -> Bool {
    let lock = try await WorkerPool.files.run { try DirectoryLock(trying: root) }
    lock?.release()
    return lock == nil
  }

  /// Runs `body` under the edit lock. The lock is held briefly, while decisions are read or written together with their
  /// copy in the catalog.
  package func whileEditing<Value>(
    isolation: isolated (any Actor)? = #isolation, _ body: (EditLock) async throws -> Value
  )
    async throws
    -> Value
  {
    let lock = try await DirectoryLock.acquire(cache)
    defer { lock.release() }
    return try await body(EditLock())
  }

  /// Runs `body` under the edit lock, or does nothing if someone else holds the lock.
  package func ifNotEditing(_ body: (EditLock) async throws -> Void) async throws {
    guard let lock = try await WorkerPool.files.run({ try DirectoryLock(trying: cache) }) else { return }
    defer { lock.release() }
    try await body(EditLock())
  }
}

/// Proof that the caller holds the edit lock. Only `DataDirectory` makes one.
package struct EditLock: Sendable {
  fileprivate init() {}
}

/// Proof that the holder has the scan lock, so that no other scan is running.
package struct ScanLock: Sendable {
  fileprivate let lock: DirectoryLock

  package func release() { lock.release() }
}
