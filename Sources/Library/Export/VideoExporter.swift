import Basics
import Media
import Model
import Platform

struct VideoExporter {
  let stores: Stores

  /// Returns what was done, as a sentence.
  func run(_ export: Export, usingFaces: Bool, report: @escaping @Sendable (ScanProgress) -> Void) async throws
    -> String
  {
    let target = try await checkTarget(of: export)
    let parts: [ClipExport.Part]
    switch export.content {
    case .clip(let path, let span): parts = [.init(path: path, span: span)]
    case .reel(let paths, let person, let length):
      parts = try await reel(of: paths, person: person, length: length, usingFaces: usingFaces, report: report)
    }
    report(ScanProgress(.exporting, fraction: 0))
    let length = try await WorkerPool(name: "export", threads: 1).runCancellable { cancellation in
      var meter = ProgressMeter()
      return try ClipExport(parts: parts).write(to: target, replacing: export.replaces, cancellation: cancellation) {
        report(meter.progress(.exporting, done: 0, total: 0, fraction: $0))
      }
    }
    return "Wrote \(target): \(length.asPreciseClock)" + (parts.count > 1 ? " in \(parts.count) parts" : "")
  }

  /// The videos that an export is made from are only ever read, whatever the user answers.
  private func checkTarget(of export: Export) async throws -> BytePath {
    try await WorkerPool.files.run {
      let target = FileSystem.resolve(export.target)
      guard let existing = try? FileStatus(target) else { return target }
      guard existing.kind == .file else { throw Problem("\(target) is not a plain file") }
      let sources =
        switch export.content {
        case .clip(let path, _): [path]
        case .reel(let paths, _, _): paths
        }
      guard !sources.contains(where: { (try? FileStatus($0).identity) == existing.identity }) else {
        throw Problem("\(target) is the video to export from, and is never overwritten")
      }
      guard export.replaces else { throw TargetExists(target) }
      return target
    }
  }

  private func reel(
    of given: [BytePath], person: String?, length: Double, usingFaces: Bool,
    report: @escaping @Sendable (ScanProgress) -> Void
  )
    async throws -> [ClipExport.Part]
  {
    let desk = VideoResults(stores: stores)
    var videos: [(path: BytePath, details: VideoDetails)] = []
    for (index, path) in given.unique.enumerated() {
      let details = try await desk.details(at: path, usingFaces: usingFaces) {
        report(
          ScanProgress(
            .watchingVideos, done: index, total: given.count, fraction: (Double(index) + $0) / Double(given.count)))
      }
      videos.append((path, details))
    }
    if given.isEmpty {
      let entries = try await stores.catalog.read { try ItemIndex($0).entries(where: "kind = 'video' AND NOT offline") }
      for entry in entries.sorted(on: { $0.item.taken?.digits ?? 0 }) {
        videos.append((entry.item.path, try await desk.details(of: entry.item.id)))
      }
    }
    let picks = ReelPlan.pick(from: videos.map { ReelPlan.candidates(in: $0.details, person: person) }, length: length)
    guard !picks.isEmpty else {
      throw Problem(
        person == nil
          ? "these videos have no highlights"
          : "that person is not seen in these videos; only scanned videos have people")
    }
    return picks.map { .init(path: videos[$0.video].path, span: $0.span) }
  }
}
