import Basics
import Catalog
import Foundation
import Media
import Model
import Platform

/// Exports a clip or a reel as a new video file.
///
/// It always encodes the video again, because a copied stream would bring along frames that were cut away.
///
/// It recognizes an earlier export, which it may replace, by the hash at that file's end (see `ExportSeal`). A record
/// in the data directory would miss a file that was moved, and editors copy a tag into the user's own work.
struct VideoExporter {
  let catalog: Catalog
  let results: VideoResults
  let writeGuard: WriteGuard
  let timeZone: TimeZone

  /// Returns what was done, as a sentence.
  func run(_ content: Export.Content, to target: ExportTarget, usingFaces: Bool, report: @escaping ProgressReport)
    async throws -> String
  {
    let parts: [FilmPart]
    var isReel = false
    var omission = ""
    switch content {
    case .clip(let path, let span): parts = [.init(path: path, span: span)]
    case .reel(let reel):
      isReel = true
      // The target is checked first, because choosing the parts may take minutes.
      try await WorkerPool.files.run { [writeGuard] in
        _ = try writeGuard.check(target.path, replacing: Self.earlierExport(at: target, sparing: reel.videos))
      }
      let source = ReelSource(catalog: catalog, results: results)
      (parts, omission) = try await source.parts(of: reel, usingFaces: usingFaces, report: report)
    }
    let first = parts[0]
    let details = try await catalog.read { tables in
      try tables.files.shownFile(for: first.path).flatMap { file in
        try tables.details.copies(of: file.item).first { $0.item.path == file.path }
      }
    }
    let earlier = Self.earlierExport(at: target, sparing: parts.map(\.path))
    return try await WorkerPool(name: "export", threads: 1).runCancellable {
      [writeGuard, omission, timeZone, isReel] cancellation in
      var export = FilmExport(parts: parts, evensLoudness: isReel)
      export.stamp = try VideoStamp(of: first, details: details, in: timeZone)
      var meter = ProgressMeter()
      var outcome: FilmExport.Outcome?
      let written = try writeGuard.write(to: target.path, replacing: earlier) { file in
        report(ScanProgress(.exporting, fraction: 0))
        outcome = try export.write(to: file, cancellation: cancellation) {
          report(meter.progress(.exporting, done: 0, total: 0, fraction: $0))
        }
      }
      return "Wrote \(written)" + (outcome.map { ": " + Self.describe($0, partCount: parts.count) } ?? "") + omission
    }
  }

  private static func describe(_ outcome: FilmExport.Outcome, partCount: Int) -> String {
    let length = outcome.length.asPreciseClock + (partCount > 1 ? " in \(partCount) parts" : "")
    let silent = outcome.silentParts
    // The example is preferably a sound track that cannot be used, which is more surprising than a missing one.
    guard let example = silent.first(where: { $0.lack != .noTrack }) ?? silent.first else { return length }
    let extent = silent.count == partCount ? "it is" : silent.count.counted("part is", "parts are")
    let report = "\(length); \(extent) silent, since \(example.path.name) \(example.lack.explanation)"
    let otherVideos = Set(silent.map(\.path)).count - 1
    guard otherVideos > 0 else { return report }
    return "\(report), and \(otherVideos.counted("other video gives", "other videos give")) none either"
  }

  /// Returns the rule for replacing an earlier export. A source of this export is never replaced, even if Likeness
  /// exported it.
  private static func earlierExport(at target: ExportTarget, sparing sources: [BytePath]) -> WriteGuard.Replaceable {
    target.replaceable("a video as Likeness exported it") { file in
      let identity = try file.status.identity
      guard !sources.contains(where: { (try? FileStatus($0).identity) == identity }) else {
        throw Problem("\(file.path) is a video to export from, and is never overwritten")
      }
      return try ExportSeal.isIntact(in: file)
    }
  }
}
