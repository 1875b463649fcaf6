import Basics
import Library
import Model

extension Flag {
  static let lightroom = Flag(name: "--lightroom", help: "Name a RAW file's sidecar a.xmp instead of a.cr2.xmp")
}

extension Command {
  static let exportNames = Command(
    name: "names export", arguments: "FILE", summary: "Export all names and other decisions as JSON"
  ) {
    context in
    try await context.overwritingIfAgreed {
      .done(try await context.library.exportNames(to: context.arguments[0], replacing: $0))
    }
  }

  static let writeXMP = Command(
    name: "names write-xmp", summary: "Write names, picks, albums and dates into XMP sidecars", flags: [.lightroom]
  ) { context in
    let (written, failed) = try await context.library.writeSidecars(forLightroom: context.invocation.has(.lightroom))
    for file in failed { context.warn("cannot write \(file.path): \(file.reason)") }
    let done = "Wrote \(written.counted("sidecar"))" + (failed.isEmpty ? "" : "; \(failed.count.grouped) failed")
    var output = Output(
      json: .object(["done": done, "failed": failed.map(JSON.failure)]), lines: [done])
    if written == 0 && !failed.isEmpty { output.exitCode = .failed }
    return output
  }

  static let importNames = Command(
    name: "names import", arguments: "FILE", summary: "Merge a file from “names export” into this library"
  ) { context in
    let done = try await context.library.importNames(from: context.arguments[0])
    try await context.library.backUp()
    try await context.library.regroup()
    return .done(done)
  }
}
