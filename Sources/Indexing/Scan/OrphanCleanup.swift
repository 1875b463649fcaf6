import Analyses
import Basics
import Catalog
import Decisions
import Foundation
import Metadata

/// Removes the items that no file holds any more, and later deletes their results. Decisions about them are kept for
/// good.
package struct OrphanCleanup {
  /// How long the results of a vanished file are kept, in case it returns. docs/privacy.md states it.
  package static let daysKept = 30

  package let analyses: [any Analysis]
  package let catalog: Catalog
  package let now: Date

  package init(analyses: [any Analysis], catalog: Catalog, now: Date) {
    self.analyses = analyses
    self.catalog = catalog
    self.now = now
  }

  private var time: Int { Int(now.timeIntervalSince1970) }

  package func run(keepingResultsFor days: Int = daysKept, holding lock: ScanLock) async throws {
    try await catalog.write { [until = time + days * Seconds.perDay] tables in
      try tables.items.removeOrphans(keepingResultsUntil: until)
    }
    try await noteStrays()
    let expired = try await catalog.read { [time] in try $0.vanished.expired(at: time) }
    guard !expired.isEmpty else { return }
    // Deleting from a store that does not exist would create it.
    for analysis in analyses where try await hasFiles(analysis) { try await analysis.discard(expired) }
    try await catalog.write { try $0.vanished.remove(expired) }
  }

  /// Treats stored results that have no item as vanished. They are left behind when the catalog is rebuilt.
  private func noteStrays() async throws {
    // This waits until every disk is online, since a result without an item may belong to a disk that is away.
    let unswept = try await catalog.read { try $0.directories.offline().isEmpty ? $0.analyses.unswept() : [] }
    guard !unswept.isEmpty else { return }
    let listed = Set(try await catalog.read { try $0.items.allAssets().map(\.id) })
    for analysis in analyses where unswept.contains(analysis.id) {
      let strays = try await analysis.storedAssets().filter { !listed.contains($0) }
      try await catalog.write { [until = time + Self.daysKept * Seconds.perDay] tables in
        try tables.vanished.keep(strays, until: until)
        try tables.analyses.setSwept(analysis.id)
      }
    }
  }

  private func hasFiles(_ analysis: any Analysis) async throws -> Bool {
    for kept in analysis.files where try await kept.file.exists() { return true }
    return false
  }
}
