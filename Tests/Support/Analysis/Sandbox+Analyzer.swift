import Basics
import MediaAnalysis
import Platform

extension Sandbox {
  package var configuration: AnalyzerConfiguration { AnalyzerConfiguration(environment: analysisEnvironment) }

  /// For analyzers in this process. Those of the tests share their models, and those of the benchmarks do not.
  package var analysisEnvironment: Environment {
    if Environment.executable.fileExtension == "xctest" { FaceModelCache.turnOn() }
    return Environment(variables)
  }

  package func analyzer(exactSearchLimit: Int? = nil) throws -> FaceGroupAnalyzer {
    var configuration = configuration
    configuration.exactSearchLimit = exactSearchLimit ?? configuration.exactSearchLimit
    try FileSystem.makeDirectory(data / "analysis")
    return try FaceGroupAnalyzer(workingDirectory: (data / "analysis").fileURL, configuration: configuration)
  }
}
