import MediaAnalysis
import Model

/// Finds out why analysis cannot run, and fetches the models where that is all it takes.
struct FaceModels {
  let stores: Stores
  /// A folder that the user chose is never written to.
  let mayDownload: Bool

  /// Throws an `Obstacle`.
  func ensure(report: @escaping @Sendable (ScanProgress) -> Void) async throws {
    switch await stores.configuration.availability {
    case .available: return
    case .modelsUnavailable where mayDownload:
      do {
        report(ScanProgress(.downloading, fraction: 0))
        try await stores.configuration.downloadModels { report(ScanProgress(.downloading, fraction: $0)) }
      } catch let error as MediaIntelligenceError {
        throw Obstacle(problem: "\(error)", remedy: "Check the network and try again. " + Self.ownCopy)
      }
    case let availability: if let obstacle = Self.obstacle(availability) { throw obstacle }
    }
  }

  static func obstacle(_ availability: AnalyzerConfiguration.Availability) -> Obstacle? {
    switch availability {
    case .available: nil
    case .runtimeUnavailable(let reason):
      Obstacle(
        problem: reason,
        remedy:
          "Run scripts/setup in the Likeness checkout, or set LIKENESS_OPENVINO to a folder with libopenvino_c.so.")
    case .modelsUnavailable(let reason): Obstacle(problem: reason, remedy: ownCopy)
    }
  }

  private static let ownCopy = """
    To use your own copy, take the int8bq files of opencv/face_detection_yunet and opencv/face_recognition_sface from \
    huggingface.co, and name their folder with --models or LIKENESS_MODELS.
    """
}
