import Basics
import Model
import Platform

/// Asks for one list of files that might free space.
package struct TidyRequest: Request {
  package let kind: TidyKind
  package var pace: Pace { kind == .identical ? .comparing : .slow }

  package init(kind: TidyKind) { self.kind = kind }

  package func reply(from library: PhotoLibrary) async throws -> TidyList {
    try await library.tidySurvey.list(kind)
  }
}

/// Asks for the subfolders, zip files and music of any folder. A folder that cannot be listed has none.
package struct FolderRequest: Request {
  package let folder: BytePath

  package init(folder: BytePath) { self.folder = folder }

  package func reply(from library: PhotoLibrary) async throws -> FolderContents {
    try await WorkerPool.typedPaths.run {
      let entries = ((try? FileSystem.list(folder)) ?? []).filter(\.name.isValidUTF8).sorted(on: \.name)
      let folders = entries.filter {
        $0.status.kind == .directory || ($0.status.kind == .link && FileSystem.isDirectory(folder / $0.name))
      }
      return FolderContents(
        folders: folders.map(\.name.description),
        files: entries.map(\.name).filter { FolderContents.extensions.contains($0.fileExtension) }.map(\.description))
    }
  }
}

/// Asks what is stored and how large it is, for the Data screen.
package struct StorageRequest: Request {
  package init() {}

  package func reply(from library: PhotoLibrary) async throws -> StorageReport {
    let parts = try await StorageSurvey(
      directory: library.directory, catalog: library.catalog, analyses: library.analyses
    ).parts()
    let offer = try await library.areScenesOn() ? nil : library.sceneOffer()
    var report = try await StorageReport(
      parts: parts, folders: library.folders(), summary: library.summary(), sceneOffer: offer)
    report.isTextOn = try await library.isTextOn()
    report.imports = try await library.catalog.read { try $0.arrivals.report(onlyNews: false) }
    return report
  }
}
