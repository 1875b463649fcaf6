import Library

extension Command {
  static let exportNames = Command(name: "names export", arguments: "FILE", summary: "Write every decision as JSON") { context in
    try await context.overwritingIfAgreed { .done(try await context.library.exportNames(to: context.arguments[0], replacing: $0)) }
  }

  static let importNames = Command(name: "names import", arguments: "FILE", summary: "Merge such a file into this library") { context in
    let done = try await context.library.importNames(from: context.arguments[0])
    try await context.library.regroup()
    return .done(done)
  }
}
