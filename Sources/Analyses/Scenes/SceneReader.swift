import Basics
import Media
import MediaAnalysis
import Platform
import Synchronization

/// The scene model as a search uses it. The text tower stays loaded, so that only the first search waits for it.
package final class SceneReader: Sendable {
  private let files: SceneModelFiles
  private let store: SceneStore
  private let worker = WorkerPool(name: "describe", threads: 1)
  private let tower = Mutex<TextTower?>(nil)

  package init(files: SceneModelFiles, store: SceneStore) {
    self.files = files
    self.store = store
  }

  package func vector(of text: String) async throws -> SceneVector {
    let known = tower.withLock { $0 }
    if known == nil { try await files.check(unlessStill: store.checkedFiles()) }
    return try await worker.run { [self] in
      let threads = Environment.processorCount
      let ready =
        try known ?? TextTower(files.model, in: files.folder, threads: threads, environment: files.environment)
      tower.withLock { $0 = ready }
      return try ready.embed(text)
    }
  }

  /// Computes the vector of a photo that has none stored. The result is not stored either.
  package func vector(ofPhotoAt path: BytePath) async throws -> SceneVector {
    let picture = try await worker.runCancellable { cancellation in
      guard try MediaFormat(File(reading: path)) != .video else {
        throw Problem("\(path) is a video that has not been looked at yet; scan its folder first")
      }
      return try Photo.open(path, cancellation: cancellation) { try DecodedPhoto($0).working }
    }
    try await files.check(unlessStill: store.checkedFiles())
    return try await worker.run { [files] in
      try PictureTower(files.model, in: files.folder, jobs: 1, environment: files.environment).embed(picture)
    }
  }
}
