import Basics
import Decisions
import Foundation
import Indexing
import Metadata
import Model
import Platform

/// Moves files to the desktop's trash, and back. It is the only code that moves a file of the user's.
///
/// The step of undo is stored before the first file moves, so whatever a kill leaves can be undone.
struct Trasher: Sendable {
  let stores: Stores
  let survey: TidySurvey
  let environment: Environment
  let now: Date

  func run(_ order: TrashOrder) async throws -> TrashOutcome {
    // Comparing may take minutes, so it runs without the lock, and is repeated under it only if a decision came in
    // between.
    let revision = try await stores.mirror.editing { _ in try await stores.decisions.read { try $0.revision() } }
    let early = try await survey.plan(order)
    return try await stores.mirror.editing { lock in
      let isCurrent = try await stores.decisions.read { try $0.revision() } == revision
      var outcome = try await carryOut(isCurrent ? early : survey.plan(order), holding: lock)
      if let first = outcome.failed.first {
        outcome.summary +=
          "; \(outcome.failed.count.counted("file stays", "files stay")), such as \(first.path): \(first.reason)"
      }
      return outcome
    }
  }

  private func carryOut(_ plan: TrashPlan, holding lock: EditLock) async throws -> TrashOutcome {
    var outcome = TrashOutcome()
    outcome.failed = plan.refused
    outcome.summary = "Moved nothing to the trash"
    guard !plan.removals.isEmpty else { return outcome }
    let parts = plan.removals.flatMap(\.parts)
    let files = try await WorkerPool.files.run {
      parts.map { TrashStep.File(entry: TrashEntry(Self.direct($0.path), $0.status), listedAs: $0.path) }
    }
    let step = try await begin(plan, files: files, holding: lock)
    let (moved, failed) = try await WorkerPool.files.run { Self.move(plan.removals) }
    let gone = Set(moved)
    let done = plan.removals.filter { gone.contains($0.file.path) }
    outcome.moved = moved
    outcome.failed += failed
    if !done.isEmpty { outcome.summary = "Moved \(done.map(\.entry).amount), to the trash" }
    try await stores.mirror.change(holding: lock) { [summary = outcome.summary] editor in
      try done.isEmpty
        ? editor.dropTrashStep(step, undoing: true)
        : editor.finishTrashStep(step, as: summary, without: parts.map(\.path).filter { !gone.contains($0) })
    }
    try await stores.catalog.write { [now] tables in
      try tables.files.remove(at: moved)
      try tables.items.removeOrphans(
        among: done.map(\.file.item.id),
        keepingResultsUntil: Int(now.timeIntervalSince1970) + OrphanCleanup.daysKept * Seconds.perDay)
    }
    return outcome
  }

  private func begin(_ plan: TrashPlan, files: [TrashStep.File], holding lock: EditLock) async throws -> Int {
    let bequests = try await stores.catalog.read { tables in
      try plan.removals.compactMap { removal in
        try removal.keeper.map { keeper in
          var bequest = Bequest(
            giver: removal.file.content, heir: keeper.content, ratingOfGiver: removal.file.item.rating,
            ratingOfHeir: keeper.item.rating,
            dateSourceOfHeir: keeper.ownDateSource, facesOfHeir: try tables.faces.faces(inPhoto: keeper.item.id))
          bequest.losesImportedFavourite = removal.file.hasImportedFavourite(lackedBy: keeper)
          bequest.importedAlbums = removal.file.importedAlbums(lackedBy: keeper)
          return bequest
        }
      }
    }
    return try await stores.mirror.change(holding: lock) { editor in
      for bequest in bequests { try editor.pass(bequest) }
      return try editor.beginTrashStep("Moved files to the trash", files: files)
    }
  }

  /// Resolves the symbolic links among a path's folders. The file itself may still be a link. It blocks.
  private static func direct(_ path: BytePath) -> BytePath { FileSystem.resolve(path.parent) / path.name }

  /// Moves the files to the trash. A sidecar that several files share goes with the last of them. It blocks.
  private static func move(_ removals: [Removal]) -> (moved: [BytePath], failed: [FailedFile]) {
    var moved: [BytePath] = []
    var failed: [FailedFile] = []
    var users = Dictionary(removals.flatMap(\.parts).map { ($0.path, 1) }, uniquingKeysWith: +)
    for removal in removals {
      let changed = (removal.parts + removal.witnesses).first {
        (try? FileStatus($0.path, followingLinks: false).version) != $0.status.version
      }
      if let changed {
        failed.append(FailedFile(path: removal.file.path, reason: "\(changed.path) has changed or gone meanwhile"))
        continue
      }
      for path in removal.parts.map(\.path) {
        users[path, default: 1] -= 1
        guard users[path] == 0 else { continue }
        do {
          try DesktopTrash.put(direct(path))
          moved.append(path)
        } catch {
          failed.append(FailedFile(path: path, reason: "\(error)"))
          if path == removal.file.path { break }
        }
      }
    }
    return (moved, failed)
  }

  /// Brings a step's files back from the trash. If a file cannot come back at present, it throws, and the step can be
  /// undone later.
  /// - Returns: What was done, as a sentence.
  func undo(_ step: TrashStep, holding lock: EditLock) async throws -> String {
    let lost = try await WorkerPool.files.run { [environment] in
      var trash = DesktopTrash(environment: environment)
      let results = step.files.map { file in Result { try trash.restore(file.entry) } }
      return try zip(step.files, results).filter { try $1.get() == .gone }.map(\.0.entry.path)
    }
    let folders = try await stores.decisions.read { try $0.folders() }
    let away = try await WorkerPool.files.run {
      folders.first { folder in lost.contains { $0.isWithin(folder) } && (try? FileSystem.hasEntries(folder)) == nil }
    }
    if let away { throw Problem("\(away) is offline, so its files cannot come back from the trash yet") }
    // If a file is gone for good, the remaining copies keep the decisions that they took over.
    try await stores.mirror.change(holding: lock) { try $0.dropTrashStep(step.id, undoing: lost.isEmpty) }
    guard let example = lost.first else { return "Undone: \(step.summary)" }
    return "Brought back \((step.files.count - lost.count).counted("file")); "
      + "\(lost.count.counted("is", "are")) no longer in the trash, such as \(example)"
  }
}
