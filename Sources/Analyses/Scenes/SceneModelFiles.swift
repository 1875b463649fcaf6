import Basics
import MediaAnalysis
import Model
import Platform
import Synchronization

/// The scene model's files: whether they are there and right, and how to get them.
package struct SceneModelFiles: Sendable {
  package let model: SceneModel
  package let folder: BytePath
  /// False if the user chose the folder, which is then never written to.
  package let mayDownload: Bool
  package let environment: Environment

  /// The number of bytes that are still to be fetched, judging by the files' sizes alone. It blocks.
  package var missingBytes: Int { model.files.filter { (try? FileStatus(folder / $0.name).size) != $0.size }.totalSize }

  private var byHand: String {
    let names = model.files.map(\.name).joined(separator: " and ")
    return "put \(names) from huggingface.co/\(model.weights.repository) into \(folder)"
  }

  /// Throws an `Obstacle` unless the model can run.
  /// - Parameter earlier: The stamp that an earlier check returned. If the files have not changed, they are not read
  ///   again.
  /// - Returns: A stamp that identifies the files as they are now.
  @discardableResult
  package func check(unlessStill earlier: String?) async throws -> String {
    try await checkRuntime()
    return try await WorkerPool.files.runCancellable { cancellation in
      let stamp = model.files.map { "\((try? FileStatus(folder / $0.name).version) ?? 0)" }.joined(separator: " ")
      guard stamp != earlier else { return stamp }
      do {
        try model.check(in: folder, cancellation: cancellation)
      } catch let error where !(error is CancellationError) {
        let fetch = mayDownload ? "Run “likeness scan --scenes” to fetch it, or " : ""
        let remedy = "\(fetch)\(byHand). “likeness scan --no-scenes” goes on without it."
        throw Obstacle(
          problem: "the scene model cannot be used: \(error)", remedy: remedy.sentenceCased, concernsOneAnalysis: true)
      }
      return stamp
    }
  }

  /// Downloads the files that are missing or wrong, if downloading is allowed.
  package func fetch(report: @escaping ProgressReport) async throws {
    try await checkRuntime()
    guard mayDownload else { return }
    let meter = Mutex((meter: ProgressMeter(), megabytes: -1))
    let total = model.files.totalSize / 1_000_000
    do {
      try await model.files.download(into: folder, environment: environment) { bytes in
        meter.withLock { state in
          guard bytes / 1_000_000 != state.megabytes else { return }
          state.megabytes = bytes / 1_000_000
          report(state.meter.progress(.fetchingSceneModel, done: state.megabytes, total: total))
        }
      }
    } catch let error where !(error is CancellationError) {
      throw Obstacle(problem: "\(error)", remedy: "Try again, which goes on where this stopped, or \(byHand).")
    }
  }

  private func checkRuntime() async throws {
    do {
      try await WorkerPool.files.run { try SceneModel.checkRuntime(environment: environment) }
    } catch {
      throw Obstacle(problem: "\(error)", remedy: Obstacle.installingTheRuntime, concernsOneAnalysis: true)
    }
  }
}
