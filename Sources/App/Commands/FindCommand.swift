import Basics
import Library
import Model
import Platform
import Screen

extension Flag {
  static let nullTerminated = Flag(name: "--null", short: "-0", help: "End each path with a zero byte, for xargs -0")
}

extension Command {
  static let find = Command(
    name: "find", arguments: "[QUERY…]", summary: "List the files that match a query, or all", flags: [.nullTerminated]
  ) { context in
    // The shell takes the quotation marks off a name that is one of several arguments, or the only one.
    var words: [String] = []
    for word in context.words {
      let isName =
        try await word.contains(" ") && !word.contains("\"") ? !context.library.peopleIDs(named: word).isEmpty : false
      words.append(isName ? "\"\(word)\"" : word)
    }
    let text = words.joined(separator: " ")
    let files: [FileDetails]
    do {
      files = try await context.library.findFiles(text)
    } catch let error as QueryError {
      throw UsageError("\(error)", excerpt: [text, "".padded(to: text.prefix(error.offset).columns) + "^"])
    }
    let isNull = context.invocation.has(.nullTerminated)
    let isTerminal = Console.output.isTerminal
    return Output(
      json: .array(files.map(JSON.file)),
      // A pipe gets the true bytes of a name, unless they would break its line or command a terminal further on.
      bytes: files.map(\.item).flatMap { item in
        let text = item.path.description
        return isNull
          ? item.path.bytes + [0]
          : (isTerminal || text.printable != text ? Array(text.printable.utf8) : item.path.bytes) + [10]
      })
  }
}
