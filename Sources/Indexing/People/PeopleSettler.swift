import Analyses
import MediaAnalysis
import Metadata
import Model

/// Turns the faces that were found into people: it imports other programs' tags, and groups the faces.
struct PeopleSettler: Settler {
  /// The face models are unloaded before this many faces are clustered. That takes about as much memory as the decodes,
  /// and longer than compiling the models again.
  private static let facesWorthUnloading = 25_000

  let analyzer: FaceGroupAnalyzer
  let stores: Stores

  var analysis: AnalysisID { FaceAnalysis.id }

  func settle(report: ProgressReport) async throws {
    report(ScanProgress(ScanProgress.Phase("Grouping faces")))
    try await TagImport(stores: stores).run()
    try await Regrouper(analyzer: analyzer, stores: stores).run()
  }

  func conclude() async throws {
    if try await NameVote(stores: stores).run() { try await Regrouper(analyzer: analyzer, stores: stores).run() }
  }

  func makeRoomToSettle() async throws {
    if try await analyzer.faceCountToCluster() >= Self.facesWorthUnloading { await analyzer.unloadModels() }
  }
}
