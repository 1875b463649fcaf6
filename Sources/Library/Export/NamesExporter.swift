import Basics
import Decisions
import Media
import Platform

struct NamesExporter {
  let decisions: DecisionStore
  let writeGuard: WriteGuard

  /// Returns what was done, as a sentence.
  func run(to target: ExportTarget) async throws -> String {
    let names = try await decisions.read { try NamesFile($0) }
    let earlier = target.replaceable("a file of names that Likeness exported") { file in
      guard try file.status.size <= NamesFile.sizeLimit, try MediaFormat(file) == nil else { return false }
      return try NamesFile.isNamesFile(file.readAll(limit: NamesFile.sizeLimit))
    }
    try await WorkerPool.files.run { [writeGuard] in
      _ = try writeGuard.write(to: target.path, permissions: 0o600, replacing: earlier) {
        try $0.write(names.encoded())
      }
    }
    return "Wrote \(names.inventory) to \(target.path)"
  }
}
