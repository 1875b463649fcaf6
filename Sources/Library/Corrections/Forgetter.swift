import Basics

/// Removes one person for good.
struct Forgetter: Sendable {
  let mirror: DecisionMirror
  let eraser: FaceEraser

  func forget(_ person: PersonFaces, holding lock: EditLock) async throws -> String {
    try await mirror.change(holding: lock) { try $0.forget(person) }
    do {
      try await removeTraces(holding: lock)
    } catch {
      throw Problem("the person is forgotten, but not yet erased from the disk: \(error). The next start tries again")
    }
    return "Forgot the person, and erased their faces"
  }

  /// Also after a process was killed in the middle of it.
  func removeTraces(holding lock: EditLock) async throws {
    try await mirror.decisions.removeForgottenRows()
    try await mirror.catalog.write { try $0.files.dropWaitingTags() }
    try await eraser.eraseForgottenAndUnlisted()
    try await mirror.catalog.file.compact()
    try await mirror.decisions.endForgetting()
  }
}
