import Analyses
import Metadata
import Model
import Platform

/// Work that puts the results of many items together, such as grouping faces. A scan does it now and then, and at its end.
package protocol Settler: Sendable {
  /// The analysis whose results it works on. It runs only in a scan that includes that analysis.
  var analysis: AnalysisID { get }

  func settle(report: ProgressReport) async throws

  /// Does the work that would give wrong results on only a part of the library. It follows the last `settle` of a scan.
  func conclude() async throws

  /// Frees memory for the coming `settle`. It is called only while no item is being analyzed.
  func makeRoomToSettle() async throws
}

extension Settler {
  package func conclude() async throws {}
  package func makeRoomToSettle() async throws {}
}

extension AnalysisList {
  /// The settlers of these analyses, in the order in which they run.
  package func settlers(for stores: Stores, isBackground: Bool) -> [any Settler] {
    let faceCheck = FaceCheck(analyzer: faces.analyzer, catalog: stores.catalog)
    return [
      PeopleSettler(analyzer: faces.analyzer, stores: stores),
      PairFinder(store: fingerprints.store, catalog: stores.catalog, faceCheck: faceCheck, isBackground: isBackground),
    ]
  }
}

extension [any Settler] {
  func following(_ analyses: [any Analysis]) -> [any Settler] {
    filter { settler in analyses.contains { $0.id == settler.analysis } }
  }

  func settle(report: ProgressReport) async throws {
    for settler in self { try await settler.settle(report: report) }
  }

  /// Settles while no item is being analyzed, so that settling reuses the analysis's memory instead of adding to it.
  func settleWhileIdle(report: ProgressReport) async throws {
    try await Memory.keepingNothingFreed {
      for settler in self { try await settler.makeRoomToSettle() }
      try await settle(report: report)
    }
  }
}
