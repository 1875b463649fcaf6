import Basics
import MediaAnalysis
import Platform

extension Sandbox {
  package var configuration: AnalyzerConfiguration { AnalyzerConfiguration(environment: Environment(variables)) }

  package func analyzer(exactSearchLimit: Int? = nil) throws -> FaceGroupAnalyzer {
    var configuration = configuration
    configuration.exactSearchLimit = exactSearchLimit ?? configuration.exactSearchLimit
    try FileSystem.makeDirectory(data / "analysis")
    return try FaceGroupAnalyzer(workingDirectory: (data / "analysis").fileURL, configuration: configuration)
  }
}
