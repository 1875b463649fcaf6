import Basics
import Catalog
import Model
import Platform

/// Copies or links files into a folder, each with its RAW file or Live Photo video. It overwrites nothing, and a file
/// appears whole or not at all.
struct FileCopier {
  let catalog: Catalog
  let writeGuard: WriteGuard

  /// Returns what was done, as a sentence.
  func run(_ order: CopyOrder, report: @escaping ProgressReport) async throws -> String {
    let paths =
      switch order.source {
      case .files(let paths): paths
      case .listing(let listing):
        try await catalog.read { try $0.listing(listing).allItems().map(\.path) }
      }
    let halves = try await catalog.read { try paths.map($0.files.halves) }
    return try await WorkerPool(name: "copy", threads: 1).runCancellable { [writeGuard] cancellation in
      let folder = try writeGuard.makeFolder(order.folder)
      var names = try FreeNames(in: folder)
      var meter = ProgressMeter()
      func summary(_ count: Int) -> String {
        "\(order.asLinks ? "Linked" : "Copied") \(count.counted("file")) into \(folder)"
      }
      for (done, path) in paths.enumerated() {
        report(meter.progress(.exporting, done: done, total: paths.count))
        do {
          let sources = try ([path] + halves[done]).map { try File(reading: $0) }
          for (source, name) in zip(sources, names.take(like: sources.map(\.path.name))) {
            if order.asLinks {
              try writeGuard.link(folder / name, to: source.path)
            } else {
              try writeGuard.write(to: folder / name) { try source.copy(into: $0, cancellation: cancellation) }
            }
          }
        } catch {
          throw Problem("\(summary(done)), then stopped" + (error is CancellationError ? "" : ": \(error)"))
        }
      }
      return summary(paths.count)
    }
  }
}
