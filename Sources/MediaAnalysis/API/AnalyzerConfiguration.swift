import Basics
import Foundation
import Inference
import Platform

/// Where an analyzer finds its models, and how much of the machine it takes.
public struct AnalyzerConfiguration: Sendable {
  /// How many files are analyzed at once.
  public var jobs: Int
  /// Whether the work runs at low priority for both the processor and the disk.
  public var runsInBackground = false

  /// The folder with the two face models.
  public var modelsDirectory: URL {
    get { models.url }
    set { models = BytePath(newValue) }
  }

  package var models: BytePath
  /// The folder in which the face models are kept once they are compiled. With nil, every process compiles them.
  package var compiledModels: BytePath?
  /// The most pairs of faces that a grouping compares exhaustively. This is reached at about 110,000 faces.
  package var exactSearchLimit = 12_000_000_000
  let environment: Environment

  /// Uses every core, and the models in `$LIKENESS_MODELS`, or else in `$XDG_DATA_HOME/likeness-runtime/models`.
  public init() { self.init(environment: .current) }

  package init(environment: Environment) {
    self.environment = environment
    jobs = Environment.processorCount
    models = environment.path("LIKENESS_MODELS") ?? environment.dataHome / "likeness-runtime/models"
  }

  /// Whether faces can be analyzed, and if not, why.
  public enum Availability: Hashable, Sendable {
    /// The runtime loads, and the models are there.
    case available
    /// The OpenVINO runtime is missing or does not load.
    case runtimeUnavailable(reason: String)
    /// A model is missing, or is not the expected file.
    case modelsUnavailable(reason: String)
  }

  /// Loads the runtime and checks the models, without compiling them.
  public var availability: Availability {
    get async {
      do {
        _ = try await runtimeDescription()
      } catch {
        return .runtimeUnavailable(reason: "\(error)")
      }
      do {
        try await WorkerPool.files.run { for file in FaceModelPair.standard.files { _ = try file.read(from: models) } }
      } catch {
        return .modelsUnavailable(reason: "\(error)")
      }
      return .available
    }
  }

  package func runtimeDescription() async throws -> String {
    let runtime = try await WorkerPool.files.run { try Runtime.load(environment: environment) }
    return "OpenVINO \(runtime.version), \(runtime.library)"
  }

  /// Downloads the missing models into `modelsDirectory`, from huggingface.co or `$HF_ENDPOINT`.
  ///
  /// This is the library's only use of the network, and the library never calls it by itself.
  /// - Parameter progress: Gets the fraction done, on any thread.
  public func downloadModels(progress: @escaping @Sendable (Double) -> Void = { _ in }) async throws {
    let files = FaceModelPair.standard.files
    try await MediaIntelligenceError.reporting(as: { .faceGroupProcessing(reason: $0) }) {
      try await files.download(into: models, environment: environment) {
        progress(Double($0) / Double(files.totalSize))
      }
    }
  }
}
