import Analyses
import Basics
import Decisions
import Indexing

/// Removes one person for good.
struct Forgetter: Sendable {
  let stores: Stores
  let eraser: FaceEraser
  let searches: SceneSearchStore
  let texts: TextStore

  func forget(_ person: PersonFaces, holding lock: EditLock) async throws -> String {
    try await stores.mirror.change(holding: lock) { try $0.forget(person) }
    do {
      try await removeTraces(holding: lock)
    } catch {
      throw Problem("the person is forgotten, but not yet erased from the disk: \(error). The next start tries again")
    }
    return "Forgot the person, and erased their faces"
  }

  /// Erases what is left of forgotten people from the disk. It also completes an erasure whose process was killed.
  func removeTraces(holding lock: EditLock) async throws {
    try await stores.decisions.removeForgottenRows()
    let forgotten = try await stores.decisions.read { try $0.forgottenNames() }
    try await stores.catalog.write { tables in
      try tables.files.dropWaitingTags()
      try tables.words.rewriteAll { forgotten.removed(from: $0, isAboutThem: forgotten.show(in: $1)) }
      try tables.prints.remove(forgotten)
      try tables.albums.retitle { forgotten.removed(from: $0, isAboutThem: $1.contains(where: forgotten.show)) }
    }
    try await texts.remove(forgotten)
    try await searches.removeAll()
    try await eraser.eraseForgottenAndUnlisted()
    try await stores.catalog.file.compact()
    try await stores.decisions.endForgetting()
  }
}
