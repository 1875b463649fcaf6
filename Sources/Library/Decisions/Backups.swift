import Basics
import Database
import Foundation
import Model
import Platform

/// Copies of `names.sqlite`: the latest state of each of the last few days on which something was decided.
struct Backups {
  private static let kept = 5

  let stores: Stores
  private var folder: BytePath { stores.directory.backups }

  /// Does nothing if the newest is current.
  func update() async throws {
    let revision = try await stores.names.read { try DecisionRecords($0).revision() }
    let existing = try await files(prefix: "names-")
    guard !revision.isEmpty, await Self.revision(of: existing.first, checking: false) != revision else { return }
    let today = LocalTime(secondsSince1970: Int(Date.now.timeIntervalSince1970), in: stores.timeZone)?.date ?? ""
    let target = folder / "names-\(today).sqlite"
    let stale = try await files(prefix: "partial-") + existing.filter { $0 != target }.dropFirst(Self.kept - 1)
    try await stores.names.save(as: target)
    try await WorkerPool.files.run {
      for path in stale { try Store.remove(path) }
    }
  }

  /// Throws `DamagedNames` for a store that cannot be opened, and for one that is gone while its backups are not.
  func checkStore() async throws {
    do {
      guard try await stores.names.read({ try DecisionRecords($0).revision() }).isEmpty,
        let backup = try await newestSound()
      else { return }
      throw DamagedNames(problem: "\(stores.directory.names) is missing or empty", backup: Self.day(of: backup))
    } catch {
      throw await explain(error)
    }
  }

  /// Turns the database's error about the names into one that offers a backup.
  func explain(_ error: any Error) async -> any Error {
    guard let found = error as? DatabaseError, found.kind == .damaged, found.path == stores.directory.names else {
      return error
    }
    return DamagedNames(problem: found.description, backup: (try? await newestSound()).map(Self.day))
  }

  /// The damaged file is kept beside the backups.
  func restore() async throws {
    guard let backup = try await newestSound() else { throw Problem("there is no backup in \(folder)") }
    await stores.names.close()
    try await WorkerPool.files.run { [folder, names = stores.directory.names] in
      let bytes = try File(reading: backup).readAll(limit: .max)
      if FileSystem.exists(names) {
        try FileSystem.move(names, to: folder / "damaged-\(ShortID.random(length: 4)).sqlite")
      }
      try Store.remove(names)
      try PendingFile.write(bytes, to: names, permissions: 0o600)
    }
    // A wipe since the backup has withdrawn the agreement.
    let hasAnalysis = try await stores.faces.storeIdentity() != nil
    try await stores.names.write {
      try $0.run("UPDATE state SET agreed = agreed AND \(hasAnalysis), unfinished = NULL")
    }
  }

  func removeAll() async throws {
    let all = try await files(prefix: "names-") + files(prefix: "partial-") + files(prefix: "damaged-")
    try await WorkerPool.files.run { for path in all { try Store.remove(path) } }
  }

  private func newestSound() async throws -> BytePath? {
    for path in try await files(prefix: "names-") where await Self.revision(of: path, checking: true)?.isEmpty == false
    { return path }
    return nil
  }

  private static func revision(of path: BytePath?, checking: Bool) async -> String? {
    guard let store = path.map({ Store(path: $0, schema: DecisionSchema.schema) }) else { return nil }
    if checking, (try? await store.checkIntegrity()) == nil { return nil }
    return try? await store.read { try DecisionRecords($0).revision() }
  }

  private static func day(of path: BytePath) -> String {
    String(path.name.withoutExtension.description.dropFirst("names-".count))
  }

  /// The newest first. None if the folder is a link.
  private func files(prefix: String) async throws -> [BytePath] {
    try await WorkerPool.files.run { [folder] in
      guard (try? FileStatus(folder, followingLinks: false).kind) == .directory else { return [] }
      return try FileSystem.list(folder).map(\.name).filter {
        $0.bytes.starts(with: prefix.utf8) && $0.fileExtension == "sqlite"
      }
      .sorted(by: >).map { folder / $0 }
    }
  }
}
