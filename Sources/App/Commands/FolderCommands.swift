import Basics
import Library
import Model

extension Command {
  static let folders = Command(name: "folders", summary: "List the library's folders") { context in
    let folders = try await context.library.folders()
    return Output(
      json: .object([
        "done": "Listed \(folders.count.counted("folder"))",
        "folders": folders.map { JSON.file($0.path, ["files": $0.files, "offline": $0.isOffline]) },
      ]),
      lines: Output.table(
        header: ["FILES", "STATE", "PATH"],
        folders.map { [$0.files.grouped, $0.isOffline ? "offline" : "online", "\($0.path)"] }))
  }

  static let addFolder = Command(
    name: "folders add", arguments: "FOLDER…", summary: "Add folders, which the next scan will read"
  ) {
    context in
    try await context.library.addFolders(context.arguments)
    return .done("Added \(context.words.joined(separator: ", ")); “likeness scan” reads what is new")
  }

  static let removeFolder = Command(
    name: "folders remove", arguments: "FOLDER",
    summary: "Remove a folder, or an offline subfolder, from the library; its files stay"
  ) { context in
    try await context.library.removeFolder(context.arguments[0], report: context.progress.show)
    return .done("Removed \(context.words[0]) from the library")
  }
}
