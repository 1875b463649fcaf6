import Basics
import Database
import MediaAnalysis
import Platform

/// Removes the analysis, and on request the names. It removes files by name, so never one that is not ours.
struct Wiper {
  enum Scope: String { case analysis, everything }

  let stores: Stores
  private var directory: DataDirectory { stores.directory }

  func wipe(everything: Bool) async throws {
    guard try await WorkerPool.files.run({ [directory] in FileSystem.exists(directory.root) }) else { return }
    let scope = everything ? Scope.everything : .analysis
    // Stops every scan, and lets the next start finish the job if we are killed. On a full disk or a damaged store this
    // fails, and wiping must work then above all.
    do {
      if try await stores.names.read({ try $0.count("SELECT unfinished IS 'forget' FROM state") }) != 0 {
        try await Backups(stores: stores).removeAll()
      }
      try await updateState("agreed = 0, wipes = wipes + 1, unfinished = \(scope.rawValue)")
    } catch let error as DatabaseError where error.kind == .fromLaterRelease || error.kind == .foreign {
      throw error
    } catch {}
    try await erase(scope)
  }

  /// Also after a process was killed in the middle of it.
  func erase(_ scope: Scope) async throws {
    let scanning = try await directory.lockScanning()
    defer { scanning.release() }
    await stores.close()
    var links: [BytePath] = []
    func isOurs(_ path: BytePath) async throws -> Bool {
      let kind = try await WorkerPool.files.run { try? FileStatus(path, followingLinks: false).kind }
      if kind == .link { links.append(path) }
      return kind == .directory
    }

    if try await isOurs(directory.analysis) { try await FaceGroupAnalyzer.purge(directory: directory.analysis) }
    if try await isOurs(directory.cache) {
      try await directory.whileEditing {
        try await WorkerPool.files.run { [directory] in
          for store in [directory.catalog, directory.thumbnails] { try Store.remove(store) }
          for file in [directory.log, directory.journal, directory.bookmark] { try FileSystem.remove(file) }
        }
      }
    }
    if scope == .everything {
      if try await isOurs(directory.backups) { try await Backups(stores: stores).removeAll() }
      try await WorkerPool.files.run { [directory] in try Store.remove(directory.names) }
    } else {
      try await updateState("agreed = 0, unfinished = NULL")
    }
    if let link = links.first {
      throw Problem("\(link) is a link, and a wipe follows none. The rest is wiped; remove what it points to yourself")
    }
  }

  /// A directory that holds no library is not made into one.
  private func updateState(_ assignments: SQL) async throws {
    guard try await WorkerPool.files.run({ [directory] in FileSystem.exists(directory.names) }) else { return }
    try await stores.names.write { try $0.run("UPDATE state SET \(sql: assignments)") }
  }
}
