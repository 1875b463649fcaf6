import Analyses
import Basics
import Catalog
import MediaAnalysis
import Model
import Platform

/// Says whom the faces in any photos resemble, and stores nothing.
struct Identifier: Sendable {
  let analyzer: FaceGroupAnalyzer
  let models: FaceModels
  let catalog: Catalog

  func identify(_ given: [BytePath], report: @escaping ProgressReport) async throws -> (
    matches: [Match], failed: [FailedFile]
  ) {
    try await models.ensure(report: report)
    let paths = try await WorkerPool.files.run { given.map(FileSystem.resolve) }
    let results = try await analyzer.identifyFaces(inPhotos: paths.map { MediaFile(id: "\($0)", path: $0.bytes) })
    var matches: [Match] = []
    var failed: [FailedFile] = []
    for (path, result) in zip(paths, results) {
      if case .failure(let failure) = result { failed.append(FailedFile(path: path, reason: failure.cause)) }
      for face in (try? result.get()) ?? [] {
        let person = try await catalog.read { tables in
          try face.entityID.flatMap { try tables.people.person(PersonID($0)) }
        }
        matches.append(Match(path: path, box: face.box, person: person, similarity: Double(face.similarity ?? 0)))
      }
    }
    return (matches, failed)
  }
}
