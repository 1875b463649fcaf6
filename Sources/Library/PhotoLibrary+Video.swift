import Basics
import Model
import Platform

extension PhotoLibrary {
  package func video(_ item: Int) async throws -> VideoDetails {
    try await VideoResults(stores: stores).details(of: item)
  }

  /// Of any video, in the library or not. Faces count only where the models are there already.
  package func video(at path: BytePath, usingFaces: Bool, report: @escaping @Sendable (ScanProgress) -> Void)
    async throws -> VideoDetails
  {
    try await VideoResults(stores: stores).details(at: path, usingFaces: usingFaces) {
      report(ScanProgress(.watchingVideos, fraction: $0))
    }
  }

  package func frameTime(in item: Int, stepping count: Int, from time: Double) async throws -> Double {
    try await pictures.frameTime(in: item, stepping: count, from: time)
  }
}
