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
    let query = try await context.query()
    let files = try await context.library.files(matching: query)
    if let query {
      let reading = try await context.library.reading(of: query)
      for sentence in files.isEmpty ? [reading.advice] : reading.warnings { context.warn(sentence) }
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

extension CommandContext {
  fileprivate func query() async throws -> Query? {
    var terms: [String] = []
    for word in words { terms.append(try await requoted(word)) }
    let text = terms.joined(separator: " ")
    do {
      return try await library.query(text)
    } catch let error as QueryError {
      throw UsageError("\(error)", excerpt: [text, "".padded(to: text.prefix(error.offset).columns) + "^"])
    }
  }

  /// The shell takes the quotation marks off a name or a filter's value, and an argument may also be a whole query.
  private func requoted(_ word: String) async throws -> String {
    guard word.contains(" "), !word.contains("\"") else { return word }
    if try await !library.peopleIDs(named: word).isEmpty { return "\"\(word)\"" }
    guard let filter = word.wholeMatch(of: /([A-Za-z]+):(.+)/), case let quoted = "\(filter.1):\"\(filter.2)\"",
      let query = try? await library.query(quoted), case .words = query
    else { return word }
    return try await library.reading(of: query).warnings.isEmpty ? quoted : word
  }
}
