import Analyses
import Metadata
import Model
import Platform

extension PhotoLibrary {
  /// Every store that a scan can rebuild.
  private var derivedFiles: [KeptFile] { analyses.flatMap(\.files) + [KeptFile(name: "catalog", file: catalog.file)] }
  private var wiper: Wiper { Wiper(directory: directory, decisions: decisions, derived: derivedFiles) }

  /// Completes whatever a killed process left half done. Call it before anything else.
  ///
  /// It waits for no other process, and needs no disk to write to: what cannot be done now is left to a later start.
  /// It throws only where the names cannot be read.
  package func recover() async throws {
    try? await LockWait.givingUp {
      try await wiper.finishIfBegun()
      guard try await decisions.read({ try $0.unfinishedErasure() }) == .forget else { return }
      try await mirror.editing { try await forgetter.removeTraces(holding: $0) }
    }
    try await decisions.backups.checkStore()
    try? await LockWait.givingUp {
      try await catchUp()
      try await backUp()
    }
  }

  /// Call this before storing anything. A wipe that `recover()` could not finish would otherwise erase it later.
  func finishWipeIfBegun() async throws { try await wiper.finishIfBegun() }

  private func catchUp() async throws {
    guard try await !catalog.read({ try $0.items.isEmpty() }), try await mirror.isBehind() else { return }
    try await mirror.catchUp()
    try await regroup()
  }

  /// Backs up the decisions, unless the newest backup is current.
  package func backUp() async throws { try await decisions.backups.update() }

  /// Makes an error about a damaged names store into `DamagedNames`.
  package func explain(_ error: any Error) async -> any Error { await decisions.backups.explain(error) }

  package func restoreBackup() async throws {
    try await prepare()
    var hasAnalysis = false
    for kept in analyses.flatMap(\.files) where kept.file.path.parent == directory.analysis {
      if try await kept.file.exists() { hasAnalysis = true }
    }
    try await directory.whileEditing { try await decisions.backups.restore(hasAnalysis: hasAnalysis, holding: $0) }
  }

  /// Erases the analysis, or everything. It stops every scan in any process, and withdraws the user's agreement.
  package func wipe(everything: Bool) async throws { try await wiper.wipe(everything: everything) }

  package func checks() async -> [Check] {
    await Doctor(
      directory: directory, decisions: decisions, models: analyses.compactMap(\.models),
      derived: derivedFiles
    ).checks()
  }

  /// Closes the stores, which leaves each as a single file.
  package func close() async {
    await decisions.file.close()
    for kept in derivedFiles { await kept.file.close() }
  }

  /// The work that SQLite has done so far. Tests use it to guard the cost of an operation.
  package var databaseSteps: Int { derivedFiles.map(\.file.stepCount).reduce(decisions.file.stepCount, +) }
  package var loadedVectorCount: Int { regrouper.analyzer.loadedVectorCount }
}
