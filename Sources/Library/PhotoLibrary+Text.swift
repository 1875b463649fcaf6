import Analyses
import Model

extension PhotoLibrary {
  package func isTextOn() async throws -> Bool { try await analysisList.text.isOn() }

  /// Returns the languages that the words in pictures would be read in. Throws an `Obstacle` if none can be read.
  package func textLanguages() async throws -> [String] { try await analysisList.text.textModels.languages() }

  /// Turns the reading of words in pictures on. If a language has been added since, every photo is read again.
  package func turnOnText(report: @escaping @Sendable (ScanProgress) -> Void = { _ in }) async throws {
    try await finishWipeIfBegun()
    let store = analysisList.text.store
    if try await !store.languagesNotRead(among: textLanguages()).isEmpty {
      let lock = try await directory.lockScanning { report(ScanProgress(.waiting)) }
      defer { lock.release() }
      try await store.file.remove()
    }
    guard try await !isTextOn() else { return }
    try await mirror.change { try $0.setText(true) }
    try await backUp()
  }

  /// Turns the reading of words in pictures off, and erases all that was read. It waits for a running scan, which
  /// would go on storing text.
  package func turnOffText(report: @escaping @Sendable (ScanProgress) -> Void = { _ in }) async throws {
    let file = analysisList.text.store.file
    guard try await isTextOn() ? true : file.exists() else { return }
    let lock = try await directory.lockScanning { report(ScanProgress(.waiting)) }
    defer { lock.release() }
    // The setting changes last, so that an erasure that failed is never taken for done.
    try await file.remove()
    try await catalog.write { try $0.prints.removeAll() }
    try await catalog.file.compact()
    try await mirror.change { try $0.setText(false) }
    try await backUp()
  }
}
