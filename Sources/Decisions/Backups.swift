import Basics
import Database
import Foundation
import Model
import Platform

/// Copies of `names.sqlite`: the latest state of each of the last few days on which something was decided, and the
/// state before each migration.
///
/// The backups lock their own folder instead of taking the edit lock, so no correction waits for a copy.
package struct Backups: Sendable {
  private struct Stamp: Equatable {
    let revision: String
    let fileVersion: Int
  }

  private static let daysKept = 5
  private static let daily = "names-"
  private static let beforeMigration = "format-"
  private static let partial = "partial-"
  private static let damaged = "damaged-"

  package let folder: BytePath
  private let store: Store
  private let schema: Schema
  private let timeZone: TimeZone

  init(of store: Store, schema: Schema, in folder: BytePath, timeZone: TimeZone) {
    self.store = store
    self.schema = schema
    self.folder = folder
    self.timeZone = timeZone
  }

  static func path(ofFormat format: Int, in folder: BytePath) -> BytePath {
    folder / "\(beforeMigration)\(format).sqlite"
  }

  /// Saves today's backup, unless the newest backup is already current.
  package func update() async throws {
    guard try await isBehind() else { return }
    try await whileLocked {
      if try await isBehind() { try await saveToday() }
    }
  }

  /// Replaces all backups by a new one. It is called after an erasure, so that the erased data does not survive in
  /// them.
  func replaceAll() async throws {
    try await whileLocked {
      try await removeFiles()
      try await saveToday()
    }
  }

  package func removeAll() async throws {
    guard try await WorkerPool.files.run({ [folder] in FileSystem.isDirectory(folder) }) else { return }
    try await whileLocked { try await removeFiles() }
  }

  /// Throws `DamagedNames` if the store is damaged, or if it is missing or empty although there is a backup.
  package func checkStore() async throws {
    do {
      guard try await revision().isEmpty, let backup = try await newestSound() else { return }
      throw DamagedNames(problem: "\(store.path) is missing or empty", backup: try await day(of: backup))
    } catch {
      throw await explain(error)
    }
  }

  /// Turns an error about a damaged `names.sqlite` into one that offers a backup. Other errors are returned unchanged.
  package func explain(_ error: any Error) async -> any Error {
    guard let found = error as? DatabaseError, found.kind == .damaged, found.path == store.path else { return error }
    guard let backup = try? await newestSound() else { return DamagedNames(problem: found.description, backup: nil) }
    return DamagedNames(problem: found.description, backup: try? await day(of: backup))
  }

  /// Replaces the store by the newest sound backup. The damaged file is kept beside the backups.
  /// - Parameter hasAnalysis: Whether results of the analysis exist. If not, they were wiped after the backup was made,
  ///   so the user's agreement is not restored.
  package func restore(hasAnalysis: Bool, holding lock: EditLock) async throws {
    guard let backup = try await newestSound() else { throw Problem("there is no backup in \(folder)") }
    await store.close()
    try await WorkerPool.files.run { [folder, names = store.path] in
      let bytes = try File(reading: backup).readAll(limit: .max)
      if FileSystem.exists(names) {
        let kept = folder / "\(Self.damaged)\(ShortID.random(length: 4)).sqlite"
        try PendingFile.write(File(reading: names).readAll(limit: .max), to: kept, permissions: 0o600)
      }
      try Store.remove(names)
      try PendingFile.write(bytes, to: names, permissions: 0o600)
    }
    try await store.write {
      try $0.run(
        """
        UPDATE state SET agreed = agreed AND \(hasAnalysis), scenes = scenes AND \(hasAnalysis),
          text = text AND \(hasAnalysis), unfinished = NULL
        """)
    }
  }

  /// Returns each backup, newest first, and whether it is sound.
  package func survey() async throws -> [(path: BytePath, isSound: Bool)] {
    var findings: [(path: BytePath, isSound: Bool)] = []
    for path in try await restorable() { findings.append((path, await stamp(of: path, checking: true) != nil)) }
    return findings
  }

  private func revision() async throws -> String { try await store.read { try DecisionRecords($0).revision() } }

  private func isBehind() async throws -> Bool {
    let current = Stamp(revision: try await revision(), fileVersion: schema.fileVersion)
    guard !current.revision.isEmpty else { return false }
    guard let newest = try await files(Self.daily).first else { return true }
    return await stamp(of: newest, checking: false) != current
  }

  private func saveToday() async throws {
    let target = folder / "\(Self.daily)\(day(at: Int(Date.now.timeIntervalSince1970))).sqlite"
    let earlier = try await files(Self.daily).filter { $0 != target }
    let stale = try await files(Self.partial) + earlier.dropFirst(Self.daysKept - 1)
    try await store.save(as: target)
    try await WorkerPool.files.run { for path in stale { try Store.remove(path) } }
  }

  private func removeFiles() async throws {
    let all = try await restorable() + files(Self.partial) + files(Self.damaged)
    try await WorkerPool.files.run { for path in all { try Store.remove(path) } }
  }

  private func whileLocked(_ body: () async throws -> Void) async throws {
    try await WorkerPool.files.run { [folder] in try FileSystem.makeDirectory(folder) }
    let lock = try await DirectoryLock.acquire(folder)
    defer { lock.release() }
    try await body()
  }

  private func newestSound() async throws -> BytePath? {
    for path in try await restorable() where await stamp(of: path, checking: true)?.revision.isEmpty == false {
      return path
    }
    return nil
  }

  /// Returns a backup's revision and file version, or nil if the file cannot be used.
  private func stamp(of path: BytePath, checking: Bool) async -> Stamp? {
    try? await WorkerPool.files.run { [schema] in
      try Store.inspect(path, schema: schema) { connection, fileVersion in
        if checking { try connection.checkIntegrity() }
        return Stamp(revision: try DecisionRecords(connection).revision(), fileVersion: fileVersion)
      }
    }
  }

  private func day(of path: BytePath) async throws -> String {
    let stem = path.name.withoutExtension.description
    if stem.hasPrefix(Self.daily) { return String(stem.dropFirst(Self.daily.count)) }
    return day(at: try await WorkerPool.files.run { try FileStatus(path).modified / 1_000_000_000 })
  }

  private func day(at seconds: Int) -> String { LocalTime(secondsSince1970: seconds, in: timeZone)?.date ?? "" }

  /// Returns the backups, newest first. One from before a migration may be newer than every daily one.
  private func restorable() async throws -> [BytePath] {
    var dated: [(day: String, path: BytePath)] = []
    for path in try await files(Self.daily) + files(Self.beforeMigration) {
      dated.append((try await day(of: path), path))
    }
    return dated.sorted { $0.day > $1.day }.map(\.path)
  }

  /// Returns the files with this prefix, in descending order of name.
  private func files(_ prefix: String) async throws -> [BytePath] {
    try await WorkerPool.files.run { [folder] in
      guard FileSystem.isDirectory(folder) else { return [] }
      let names = try FileSystem.list(folder).map(\.name)
      let ours = names.filter { $0.bytes.starts(with: prefix.utf8) && $0.fileExtension == "sqlite" }
      return ours.sorted(by: >).map { folder / $0 }
    }
  }
}
