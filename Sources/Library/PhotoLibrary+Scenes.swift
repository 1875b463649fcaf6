import Analyses
import Basics
import Indexing
import Model
import Platform

extension PhotoLibrary {
  package func areScenesOn() async throws -> Bool { try await scenes.isOn() }

  /// Estimates what search by description would cost. It counts the listed files, so call `listFolders()` first for a
  /// new folder.
  package func sceneOffer() async throws -> SceneOffer {
    let files = scenes.sceneModels.files
    let amount = try await catalog.read { try $0.items.amount() }
    let share = 1 - min(1, Double(try await scenes.store.assetCount()) / Double(max(amount.photos + amount.videos, 1)))
    let videoSeconds = amount.videoSeconds + Double(amount.unreadVideoBytes) / WorkModel.typicalVideoRate
    let photoWork = Double(amount.photos) * (SceneAnalysis.work.perPhoto + WorkModel.typicalPhoto / 2)
    // A video is measured for its highlights again, and keeps only half of the cores busy.
    let videoWork =
      2 * videoSeconds * SceneAnalysis.work.perVideoSecond + Double(amount.videoBytes) * WorkModel.typicalVideoByte
    return SceneOffer(
      model: files.model.title, licence: files.model.licence,
      missingBytes: try await WorkerPool.files.run { files.missingBytes }, folder: files.folder,
      mayDownload: files.mayDownload,
      seconds: share * (photoWork + videoWork) / Double(min(jobs, Environment.processorCount)))
  }

  /// Turns search by description on, and fetches its model if that is missing. If the model cannot run, it throws an
  /// `Obstacle` and changes nothing.
  package func turnOnScenes(report: @escaping @Sendable (ScanProgress) -> Void = { _ in }) async throws {
    try await finishWipeIfBegun()
    let files = scenes.sceneModels.files
    report(ScanProgress(ScanProgress.Phase("Checking the scene model")))
    var stamp = try? await files.check(unlessStill: scenes.store.checkedFiles())
    if stamp == nil {
      try await files.fetch(report: report)
      stamp = try await files.check(unlessStill: nil)
    }
    // A download takes long enough for a wipe to come between.
    guard try await hasAgreed() else { throw Problem("the analysis is off, so search by description cannot be on") }
    try await mirror.change { try $0.setScenes(true) }
    try await scenes.store.setCheckedFiles(stamp ?? "")
    try await backUp()
  }

  /// Turns search by description off. The vectors are kept until a wipe, so turning it on again costs nothing.
  package func turnOffScenes() async throws {
    guard try await areScenesOn() else { return }
    try await mirror.change { try $0.setScenes(false) }
    try await backUp()
  }
}
