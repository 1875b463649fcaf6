import Basics
import Library
import Model

extension Command {
  static let scan = Command(
    name: "scan", arguments: "[FOLDER…]", summary: "Add the folders, then analyze what is new in the library"
  ) { context in
    let library = context.library
    let folders = try await library.checkFolders(context.arguments)
    guard try await library.hasFolders() || !folders.isEmpty else {
      throw UsageError("the library has no folder yet; name one: likeness scan FOLDER")
    }
    try await context.requireAgreement()
    try await library.addFolders(folders)
    let analyzed = try await library.scan(report: context.progress.show)
    let summary = try await library.summary()
    for folder in try await library.offlineFolders() { context.warn("\(folder) is offline; what it holds is kept") }
    for file in summary.failed { context.warn("cannot read \(file.path): \(file.reason)") }

    let notes = [
      summary.offline > 0 ? "\(summary.offline.grouped) offline" : nil,
      summary.failed.isEmpty ? nil : "\(summary.failed.count.grouped) failed",
    ]
    return Output(
      json: .object([
        "photos": summary.photos, "videos": summary.videos, "analyzed": analyzed, "faces": summary.faces,
        "people": summary.people, "strangers": summary.strangers, "offline": summary.offline,
        "failed": summary.failed.map { JSON.file($0.path, ["reason": $0.reason]) },
      ]),
      lines: [
        "\(summary.photos.counted("photo")) and \(summary.videos.counted("video")), with \(summary.faces.counted("face")) of "
          + "\(summary.headcount); "
          + (["\(analyzed.grouped) analyzed now"] + notes.compactMap { $0 }).joined(separator: ", ")
      ])
  }
}
