import Analyses
import Catalog

/// Keeps the catalog's state of each analysis true to the list of analyses, and to their files.
package struct AnalysisRegistry: Sendable {
  package let analyses: [any Analysis]
  package let catalog: Catalog

  package init(analyses: [any Analysis], catalog: Catalog) {
    self.analyses = analyses
    self.catalog = catalog
  }

  /// False once an analysis is new or has another version, or once the catalog or one of their files was lost.
  package func isCurrent() async throws -> Bool {
    try await registrations(creatingFiles: false) == catalog.read { try $0.analyses.registered() }
  }

  /// It creates the analyses' files, so that the loss of any is noticed from the first result on.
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
