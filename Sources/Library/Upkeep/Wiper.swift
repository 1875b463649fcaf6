import Analyses
import Basics
import Database
import Decisions
import Platform

/// Removes everything derived, and on request the names too. It removes only files whose names it knows, so it never
/// removes another program's.
struct Wiper {
  let directory: DataDirectory
  let decisions: DecisionStore
  /// The stores that a scan can rebuild.
  let derived: [KeptFile]

  func wipe(everything: Bool) async throws {
    guard try await WorkerPool.files.run({ [directory] in FileSystem.exists(directory.root) }) else { return }
    let scope: Erasure = everything ? .everything : .analysis
    do {
      try await decisions.beginWipe(scope)
    } catch let error as DatabaseError where [.fromLaterRelease, .foreign, .busy].contains(error.kind) {
      throw error
    } catch {
      // `beginWipe` stops every scan, and lets the next start finish the job. It fails on a full disk or a damaged
      // store, and that is when wiping is needed most, so the wipe goes on.
    }
    let lock = try await directory.lockScanning()
    defer { lock.release() }
    try await erase(scope, holding: lock)
  }

  /// Completes a wipe whose process was killed, or is still waiting for a scan.
  func finishIfBegun() async throws {
    guard try await begunWipe() != nil else { return }
    let lock = try await directory.lockScanning()
    defer { lock.release() }
    if let scope = try await begunWipe() { try await erase(scope, holding: lock) }
  }

  private func begunWipe() async throws -> Erasure? {
    let erasure = try await decisions.read { try $0.unfinishedErasure() }
    return erasure == .forget ? nil : erasure
  }

  private func erase(_ scope: Erasure, holding lock: ScanLock) async throws {
    var links: [BytePath] = []
    func isOurs(_ path: BytePath) async throws -> Bool {
      let kind = try await WorkerPool.files.run { try? FileStatus(path, followingLinks: false).kind }
      if kind == .link { links.append(path) }
      return kind == .directory
    }

    for folder in [directory.analysis, directory.cache] where try await isOurs(folder) { try await empty(folder) }
    if scope == .everything {
      if try await isOurs(directory.backups) { try await decisions.backups.removeAll() }
      try await decisions.file.remove()
    } else {
      try await decisions.endWipe()
    }
    if let link = links.first {
      throw Problem("\(link) is a link, and a wipe follows none. The rest is wiped; remove what it points to yourself")
    }
  }

  /// Empties a folder under its lock. Each of the two folders is the lock for the work that writes into it, which is a
  /// grouping or an edit.
  private func empty(_ folder: BytePath) async throws {
    let lock = try await DirectoryLock.acquire(folder)
    defer { lock.release() }
    for kept in derived where kept.file.path.parent == folder { try await kept.file.remove() }
    try await WorkerPool.files.run { [directory] in
      for path in directory.looseFiles where path.parent == folder { try FileSystem.remove(path) }
    }
  }
}
