import Basics
import Library
import Model

extension Flag {
  static let discarded = Flag(name: "--discarded", help: "Take only the files that you discarded")
}

extension Command {
  static let trash = Command(
    name: "trash", summary: "Move identical copies or discards to the desktop's trash", flags: [.extras, .discarded]
  ) { context in
    let takesExtras = context.invocation.has(.extras)
    guard takesExtras != context.invocation.has(.discarded) else {
      throw UsageError("“trash” needs either --extras or --discarded")
    }
    try await context.library.rereadIfOutdated(report: context.progress.show)
    let agreed =
      context.invocation.has(.yes) ? nil : try await context.agreedFiles(takesExtras ? .identical : .discarded)
    let outcome = try await context.library.trash(takesExtras ? .extras(only: agreed) : .discarded(only: agreed))
    try await context.library.backUp()
    try await context.library.regroup()
    for file in outcome.failed { context.warn("\(file.path) stays: \(file.reason)") }
    let advice = outcome.moved.isEmpty ? [] : ["“likeness undo” brings them back."]
    var output = Output(
      json: .object([
        "done": outcome.summary, "files": outcome.moved.map { JSON.file($0, [:]) },
        "failed": outcome.failed.map(JSON.failure),
      ]),
      lines: (agreed == nil ? outcome.moved.map(\.description) : []) + [outcome.summary] + advice)
    if outcome.moved.isEmpty && !outcome.failed.isEmpty { output.exitCode = .failed }
    return output
  }
}

extension CommandContext {
  /// Lists the files that would go, and asks the user. The result includes the files that are refused, so that the
  /// outcome names them.
  fileprivate func agreedFiles(_ kind: TidyKind) async throws -> Set<BytePath> {
    let list = try await library.read(TidyRequest(kind: kind))
    let entries = list.entries.sorted(on: \.file.item.path)
    for entry in entries {
      let keeper = entry.keeper.map { ["  stays  \($0.item.path)"] } ?? []
      tell(lines: ["\(entry.file.item.path)"] + entry.file.companions.map { "  with   \($0)" } + keeper)
    }
    if !entries.isEmpty { try await confirm("Move \(entries.amount), to the trash?") }
    return Set(entries.map(\.file.item.path) + list.refused.map(\.path))
  }
}
