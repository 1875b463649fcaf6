import Basics
import Model
import Platform

/// Each of these returns what was done, as a sentence, and throws `TargetExists` rather than replace a file unasked.
extension PhotoLibrary {
  package func export(_ export: Export, report: @escaping @Sendable (ScanProgress) -> Void = { _ in }) async throws
    -> String
  {
    try await VideoExporter(
      library: self, eyeFinder: EyeFinder(analyzer: pictures.faces), writeGuard: directory.writeGuard,
      timeZone: options.timeZone,
      target: target(export.target, mayReplace: export.replaces), report: report
    ).run(export.content)
  }

  package func copyFiles(_ order: CopyOrder, report: @escaping @Sendable (ScanProgress) -> Void = { _ in }) async throws
    -> String
  {
    if case .listing(let listing) = order.source, let query = listing.query { try await checkExclusions(of: query) }
    return try await FileCopier(catalog: catalog, writeGuard: directory.writeGuard).run(order, report: report)
  }

  package func exportPhotos(_ export: PhotoExport, report: @escaping @Sendable (ScanProgress) -> Void = { _ in })
    async throws -> ExportOutcome
  {
    try await rereadIfOutdated(report: report)
    let choice = try await choice(for: export)
    let exporter = PhotoExporter(
      export: export, writeGuard: directory.writeGuard, timeZone: options.timeZone, jobs: jobs, report: report)
    return try await WorkerPool(name: "export", threads: 1).runCancellable {
      try exporter.run(choice, cancellation: $0)
    }
  }

  /// Returns the files that an export takes. Throws if a word after “not” in its query matches nothing.
  func choice(for given: PhotoExport) async throws -> ExportChoice {
    var export = given
    if case .listing(var listing) = export.source, let query = listing.query {
      try await checkExclusions(of: query)
      export.takesDiscarded = try await expanded(query).asksForDiscarded
      // An album's search by description has not run unless the album was opened.
      if listing.matches == nil { listing.matches = try await matches(of: query) }
      listing.isForExport = true
      export.source = .listing(listing)
    }
    return try await catalog.read { [export] in try ExportChoice(export, in: $0) }
  }

  package func exportNames(to path: BytePath, replacing: Bool) async throws -> String {
    try await NamesExporter(decisions: decisions, writeGuard: directory.writeGuard).run(
      to: target(path, mayReplace: replacing))
  }

  package func writeSidecars(forLightroom: Bool = false) async throws -> (written: Int, failed: [FailedFile]) {
    try await rereadIfOutdated { _ in }
    let (library, forgotten, presumed) = try await decisions.read {
      (try $0.libraryID(), try $0.forgottenNames(), try $0.presumedAnchors())
    }
    let subjects = try await catalog.read { try $0.picks.decidedFiles(without: presumed) }
    let writer = SidecarWriter(
      writeGuard: directory.writeGuard, library: library, forgotten: forgotten, isForLightroom: forLightroom)
    return try await WorkerPool(name: "sidecars", threads: 1).runCancellable {
      try writer.run(subjects, cancellation: $0)
    }
  }

  /// If the list of library folders cannot be read, every path is treated as lying in the library.
  private func target(_ path: BytePath, mayReplace: Bool) async -> ExportTarget {
    let folders = (try? await decisions.read { try $0.folders() }) ?? [BytePath("/")]
    return ExportTarget(path: path, mayReplace: mayReplace, libraryFolders: folders)
  }
}
