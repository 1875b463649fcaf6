import Basics
import Catalog
import Foundation
import Media
import Metadata
import Model
import Platform
import Synchronization

/// Hands photos and videos over into a folder or a zip file. It overwrites nothing, and a file appears whole or not at all.
struct PhotoExporter: Sendable {
  let export: PhotoExport
  let writeGuard: WriteGuard
  let timeZone: TimeZone
  let jobs: Int
  let report: ProgressReport

  /// Exports the files. A file that cannot be read is listed and left out, and one that cannot be written ends the
  /// export. It blocks.
  func run(_ choice: ExportChoice, cancellation: Cancellation) throws -> ExportOutcome {
    var omission = [(choice.discardedCount, "discarded"), (choice.hiddenCount, "hidden")].filter { $0.0 > 0 }.map {
      "; \($0.counted("is", "are")) \($1), and left out without is:\($1)"
    }.joined()
    if choice.doubtfulCount > 0 {
      omission +=
        "; \(choice.doubtfulCount.counted("doubtful match is", "doubtful matches are")) left out unless selected"
    }
    if !choice.printedWords.isEmpty { omission += "; " + TextNotice.leftOut(choice.printedWords) }
    guard !choice.files.isEmpty else { throw Problem("there is nothing to export" + omission) }
    let files = choice.files
    var outcome = try export.isZip ? zip(files, cancellation: cancellation) : fill(files, cancellation: cancellation)
    let raws =
      export.form == .original && !export.keepsLocation
      ? files.flatMap(\.halves).count { Pairing($0.name).role == .raw } : 0
    outcome.summary +=
      (raws == 0 ? "" : "; \(raws.counted("RAW file is", "RAW files are")) left out to drop the position") + omission
    return outcome
  }

  private func fill(_ files: [CatalogFile], cancellation: Cancellation) throws -> ExportOutcome {
    let folder = try writeGuard.makeFolder(export.target)
    var names = try FreeNames(in: folder)
    var count = 0
    do {
      return try render(files, into: folder, names: &names, cancellation: cancellation) { rendition, name in
        try writeGuard.write(to: folder / name) { file in
          try rendition.forEachChunk { chunk, offset in
            try cancellation.check()
            try file.write(chunk, at: offset)
          }
          file.setModified(seconds: rendition.modified)
        }
        count += 1
      }
    } catch let error where count > 0 {
      throw Problem(
        "exported \(count.counted("file")) to \(folder), then stopped"
          + (error is CancellationError ? "" : ": \(error)"))
    }
  }

  private func zip(_ files: [CatalogFile], cancellation: Cancellation) throws -> ExportOutcome {
    let target = try writeGuard.check(export.target)
    try writeGuard.makeFolder(target.parent)
    var names = try FreeNames(in: nil)
    var outcome = ExportOutcome()
    try writeGuard.write(to: target) { file in
      let zip = try ZipWriter(into: file)
      outcome = try render(files, into: target, names: &names, cancellation: cancellation) { rendition, name in
        try zip.beginEntry(named: name.description, size: rendition.size(), modified: rendition.modified)
        try rendition.forEachChunk { chunk, _ in
          try cancellation.check()
          try zip.write(chunk)
        }
      }
      try zip.finish()
    }
    return outcome
  }

  /// Returns a name that is safe in the target. In a zip file, Windows takes a backslash for a folder, and cannot
  /// unpack the other replaced characters at all.
  private func wantedName(of rendition: Rendition) -> BytePath {
    guard export.isZip else { return rendition.name }
    return BytePath(String(rendition.name.description.printable.map { #"\:*?"<>|"#.contains($0) ? "_" : $0 }))
  }

  private func render(
    _ files: [CatalogFile], into target: BytePath, names: inout FreeNames, cancellation: Cancellation,
    store: (Rendition, _ name: BytePath) throws -> Void
  ) throws -> ExportOutcome {
    let renderer = Renderer(export: export, timeZone: timeZone) {
      try writeGuard.scratchFile(for: export.isZip ? target : target / "video.mp4")
    }
    let meter = Mutex(ProgressMeter())
    var outcome = ExportOutcome()
    var convertedCount = 0
    for (number, batch) in files.chunks(of: jobs).enumerated() {
      let done = number * jobs
      @Sendable func show(_ part: Double) {
        let fraction = (Double(done) + part) / Double(files.count)
        report(meter.withLock { $0.progress(.exporting, done: done, total: files.count, fraction: fraction) })
      }
      show(0)
      let results = Mutex<[Int: Result<[Rendition], any Error>]>([:])
      WorkerPool.parallel(count: batch.count, threads: jobs) { index in
        let result = Result { try renderer.renditions(of: batch[index], cancellation: cancellation, progress: show) }
        results.withLock { $0[index] = result }
      }
      for (index, result) in results.withLock({ $0 }).sorted(on: \.key) {
        try cancellation.check()
        switch result {
        case .success(let renditions):
          for (rendition, name) in Swift.zip(renditions, names.take(like: renditions.map(wantedName))) {
            try store(rendition, name)
            if let source = rendition.source { outcome.written.append((source, name)) }
            convertedCount += rendition.isConverted ? 1 : 0
          }
        case .failure(let error): outcome.failed.append(try Self.failure(of: batch[index], by: error))
        }
      }
    }
    outcome.summary = try Self.summary(of: outcome, in: target, convertedCount: convertedCount)
    return outcome
  }

  /// Describes the failure of one file, or rethrows an error that the file did not cause.
  private static func failure(of file: CatalogFile, by error: any Error) throws -> FailedFile {
    if let error = error as? MediaError { return FailedFile(path: file.path, reason: error.cause) }
    guard let error = error as? SystemError, ([file.path] + file.halves).contains(error.path) else { throw error }
    return FailedFile(path: file.path, reason: error.path == file.path ? error.cause : "\(error)")
  }

  /// Returns a sentence about the export, or throws if no file could be read.
  private static func summary(of outcome: ExportOutcome, in target: BytePath, convertedCount: Int) throws -> String {
    let example = outcome.failed.first.map { "\($0.path): \($0.reason)" }
    guard !outcome.written.isEmpty else { throw Problem("no file could be read; \(example ?? "")") }
    let parts = [
      "Exported \(outcome.written.count.counted("file")) to \(target)",
      convertedCount > 0 ? "\(convertedCount.counted("was", "were")) converted to drop the position" : nil,
      example.map { "\(outcome.failed.count.grouped) could not be read, such as \($0)" },
    ]
    return parts.compactMap { $0 }.joined(separator: "; ")
  }
}
