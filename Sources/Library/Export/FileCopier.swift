import Basics
import Model
import Platform

/// Copies or links files into a folder. It overwrites nothing, and a file appears whole or not at all.
struct FileCopier {
  let stores: Stores

  /// Returns what was done, as a sentence.
  func run(_ order: CopyOrder, report: @escaping @Sendable (ScanProgress) -> Void) async throws -> String {
    let paths =
      switch order.source {
      case .files(let paths): paths
      case .listing(let listing):
        try await stores.catalog.read {
          try ListingIndex(connection: $0, listing: listing).items(joining: ItemIndex.oneFile).map(\.path)
        }
      }
    return try await WorkerPool(name: "gather", threads: 1).runCancellable { cancellation in
      let folder = FileSystem.resolve(order.folder)
      try FileSystem.makeDirectory(folder, permissions: 0o777)
      var meter = ProgressMeter()
      func summary(_ count: Int) -> String {
        "\(order.asLinks ? "Linked" : "Copied") \(count.counted("file")) into \(folder)"
      }
      for (done, path) in paths.enumerated() {
        report(meter.progress(.exporting, done: done, total: paths.count))
        do {
          let (source, target) = (try File(reading: path), Self.freeName(for: path.name, in: folder))
          try order.asLinks
            ? FileSystem.link(target, to: path) : source.copy(to: target, cancellation: cancellation)
        } catch {
          throw Problem("\(summary(done)), then stopped" + (error is CancellationError ? "" : ": \(error)"))
        }
      }
      return summary(paths.count)
    }
  }

  /// Cameras use the same names again and again.
  private static func freeName(for name: BytePath, in folder: BytePath) -> BytePath {
    let (stem, ending) = (name.withoutExtension.bytes, name.bytes.dropFirst(name.withoutExtension.bytes.count))
    var (target, number) = (folder / name, 1)
    while FileSystem.exists(target) {
      number += 1
      target = folder / BytePath(bytes: stem + "-\(number)".utf8 + ending)
    }
    return target
  }
}
