import Basics
import Model
import Platform

/// Each of these returns what was done, as a sentence, and throws `TargetExists` rather than replace a file unasked.
extension PhotoLibrary {
  package func export(_ export: Export, report: @escaping @Sendable (ScanProgress) -> Void = { _ in }) async throws
    -> String
  {
    let exporter = VideoExporter(catalog: catalog, results: videoResults, writeGuard: directory.writeGuard)
    let target = await target(export.target, mayReplace: export.replaces)
    return try await exporter.run(export.content, to: target, usingFaces: hasAgreed(), report: report)
  }

  package func copyFiles(_ order: CopyOrder, report: @escaping @Sendable (ScanProgress) -> Void = { _ in }) async throws
    -> String
  {
    try await FileCopier(catalog: catalog, writeGuard: directory.writeGuard).run(order, report: report)
  }

  package func exportPhotos(_ export: PhotoExport, report: @escaping @Sendable (ScanProgress) -> Void = { _ in })
    async throws -> ExportOutcome
  {
    var source = export.source
    // An album's search by description has not run unless the album was opened.
    if case .listing(var listing) = source, listing.matches == nil, let query = listing.query {
      listing.matches = try await matches(of: query)
      source = .listing(listing)
    }
    let files = try await catalog.read { [source] in try $0.details.files(of: source, limit: export.limit) }
    let exporter = PhotoExporter(
      export: export, writeGuard: directory.writeGuard, timeZone: options.timeZone, jobs: jobs, report: report)
    return try await WorkerPool(name: "export", threads: 1).runCancellable { try exporter.run(files, cancellation: $0) }
  }

  package func exportNames(to path: BytePath, replacing: Bool) async throws -> String {
    try await NamesExporter(decisions: decisions, writeGuard: directory.writeGuard).run(
      to: target(path, mayReplace: replacing))
  }

  package func writeSidecars(forLightroom: Bool = false) async throws -> (written: Int, failed: [FailedFile]) {
    try await SidecarWriter(catalog: catalog, writeGuard: directory.writeGuard, isForLightroom: forLightroom).run()
  }

  /// Where the folders cannot be read, any place may be one of them.
  private func target(_ path: BytePath, mayReplace: Bool) async -> ExportTarget {
    let folders = (try? await decisions.read { try $0.folders() }) ?? [BytePath("/")]
    return ExportTarget(path: path, mayReplace: mayReplace, libraryFolders: folders)
  }
}
