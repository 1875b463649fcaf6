import Basics
import MediaAnalysis
import Model

/// The two face models and the runtime that runs them.
package struct FaceModels: ModelSet {
  private static let ownCopy = """
    To use your own copy, take the int8bq files of opencv/face_detection_yunet and opencv/face_recognition_sface from \
    huggingface.co, and name their folder with --models or LIKENESS_MODELS.
    """

  let configuration: AnalyzerConfiguration
  package let analyzer: FaceGroupAnalyzer
  /// False if the user chose the folder, which is then never written to.
  package let mayDownload: Bool
  /// The command that starts Likeness with another copy of the models. Only `scripts/run` has one to offer.
  let commandWithoutHub: String?

  package var folder: BytePath? { configuration.models }

  package func ensure(report: @escaping ProgressReport) async throws {
    // Loading is tried first, because checking availability beforehand would verify the same ten megabytes twice.
    if (try? await analyzer.loadModels()) != nil { return }
    let availability = await configuration.availability
    if case .modelsUnavailable = availability, mayDownload {
      try await download(report: report)
    } else if let obstacle = Self.obstacle(availability) {
      throw obstacle
    }
  }

  package func checks() async -> [Check] {
    let folder = configuration.models
    let obstacle = Self.obstacle(await configuration.availability)?.description
    guard let runtime = try? await configuration.runtimeDescription() else {
      return [
        Check("runtime", .unavailable, obstacle ?? ""), Check("models", .note, "not checked without the runtime"),
      ]
    }
    guard let obstacle else {
      return [Check("runtime", .ok, runtime), Check("models", .ok, "YuNet and SFace, in \(folder)")]
    }
    let detail = mayDownload ? "not in \(folder) yet; the first scan fetches them" : obstacle
    return [Check("runtime", .ok, runtime), Check("models", .unavailable, detail)]
  }

  package func unload() async { await analyzer.unloadModels() }

  private func download(report: @escaping ProgressReport) async throws {
    let phase = ScanProgress.Phase("Fetching the face models")
    do {
      report(ScanProgress(phase, fraction: 0))
      try await configuration.downloadModels { report(ScanProgress(phase, fraction: $0)) }
    } catch let error as MediaIntelligenceError {
      let otherWay = commandWithoutHub.map { "Or take the tests' copy of the same two files, by running: \($0)" }
      throw Obstacle(problem: "\(error)", remedy: "Check the network and try again. " + (otherWay ?? Self.ownCopy))
    }
  }

  private static func obstacle(_ availability: AnalyzerConfiguration.Availability) -> Obstacle? {
    switch availability {
    case .available: nil
    case .runtimeUnavailable(let reason): Obstacle(problem: reason, remedy: Obstacle.installingTheRuntime)
    case .modelsUnavailable(let reason): Obstacle(problem: reason, remedy: ownCopy)
    }
  }
}
