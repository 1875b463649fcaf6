import Analyses
import Basics
import Catalog
import Decisions
import Model
import Platform

/// Measures what is stored, for the Data screen.
struct StorageSurvey {
  let directory: DataDirectory
  let catalog: Catalog
  let analyses: [any Analysis]

  func parts() async throws -> [StorageReport.Part] {
    var parts = try await WorkerPool.files.run { [directory] in
      [
        StorageReport.Part(
          "Names", contents: "folders, names and corrections; kept by a wipe", path: directory.names,
          bytes: (try? FileStatus(directory.names).size) ?? 0),
        StorageReport.Part(
          "Backups", contents: "earlier copies of the names; kept by a wipe", path: directory.backups,
          bytes: FileSystem.size(ofDirectory: directory.backups)),
      ]
    }
    var listed: [any Analysis] = []
    for analysis in analyses {
      let part = try await part(of: analysis)
      guard try await analysis.isOn() || part.bytes > 0 else { continue }
      parts.append(part)
      listed.append(analysis)
    }
    let catalogSize = try await catalog.file.size()
    parts.append(
      StorageReport.Part(
        "Catalog", contents: "files' paths, dates, positions and words; people", path: catalog.file.path,
        bytes: catalogSize))
    for models in listed.compactMap(\.models) {
      guard let folder = models.folder, !parts.contains(where: { $0.path == folder }) else { continue }
      let size = try await WorkerPool.files.run { FileSystem.size(ofDirectory: folder) }
      let contents = "the same for everyone; nothing of yours"
      parts.append(StorageReport.Part(models.title, contents: contents, path: folder, bytes: size))
    }
    return parts
  }

  private func part(of analysis: any Analysis) async throws -> StorageReport.Part {
    let path = analysis.files.first?.file.path ?? directory.analysis
    var part = StorageReport.Part(analysis.id.rawValue.sentenceCased, contents: analysis.contents, path: path, bytes: 0)
    for kept in analysis.files { part.bytes += try await kept.file.size() }
    guard try await analysis.isOn() else { return part }
    part.remaining = try await catalog.read { try $0.analyses.remaining(for: analysis.id) } ?? 0
    return part
  }
}
