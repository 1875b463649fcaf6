import Analyses
import Catalog

/// Keeps the catalog's record of the analyses in step with the list of analyses and with their stores.
package struct AnalysisRegistry: Sendable {
  package let analyses: [any Analysis]
  package let catalog: Catalog

  package init(analyses: [any Analysis], catalog: Catalog) {
    self.analyses = analyses
    self.catalog = catalog
  }

  /// Returns false if an analysis is new or has another version, or if the catalog or an analysis's store was lost.
  package func isCurrent() async throws -> Bool {
    try await registrations(creatingFiles: false) == catalog.read { try $0.analyses.registered() }
  }

  /// Registers the analyses. It creates their stores now, so that a lost store is noticed from the first result on.
  package func update() async throws {
    let current = try await registrations(creatingFiles: true)
    try await catalog.write { tables in
      for changed in try tables.analyses.register(current) {
        guard let analysis = analyses.first(where: { $0.id == changed }) else { continue }
        for kind in analysis.kinds {
          try tables.analyses.makeDue(kind, for: changed, unlessAt: analysis.version(for: kind))
        }
      }
    }
  }

  private func registrations(creatingFiles: Bool) async throws -> [AnalysisIndex.Registration] {
    var registrations: [AnalysisIndex.Registration] = []
    for analysis in try await analyses.thoseOn().sorted(on: \.id) {
      var identities: [String] = []
      for kept in analysis.files {
        identities.append(try await creatingFiles ? kept.file.claimIdentity() : kept.file.identity() ?? "")
      }
      registrations.append(
        AnalysisIndex.Registration(
          id: analysis.id, version: analysis.kinds.map(analysis.version(for:)).unique.joined(separator: "; "),
          kinds: analysis.kinds.map(\.rawValue).joined(separator: " "),
          stores: identities.joined(separator: " ")))
    }
    return registrations
  }
}
