import Basics
import Library
import Model
import Platform
import Screen

extension Flag {
  static let nullTerminated = Flag(name: "--null", short: "-0", help: "End each path with a zero byte, for xargs -0")
  static let sort = Flag(
    name: "--sort", value: "ORDER", choices: FileOrder.allCases.map(\.rawValue),
    help: "The order (default: oldest first, or best match first for a description)")
  static let limit = Flag(name: "--limit", value: "N", help: "Take only the first N results")
  static let stacked = Flag(name: "--stacked", help: "Take only the best file of each stack")
  static let sure = Flag(name: "--sure", help: "Leave out the doubtful matches of a description")
  static let ofSearch = [sort, limit, stacked]
}

extension Command {
  static let find = Command(
    name: "find", arguments: "[QUERY…]", summary: "List the files that match a query, or all files",
    flags: [.nullTerminated, .sure] + Flag.ofSearch
  ) { context in
    let limit = try context.limit()
    let query = try await context.query().parsed
    let found = try await context.files(matching: query)
    let files = (context.invocation.has(.sure) ? found.filter { !$0.item.isDoubtful } : found).prefix(limit)
    if case let count = files.count(where: \.item.isDoubtful), count > 0 {
      let which =
        count == files.count
        ? "no match is sure" : "the last \(count == 1 ? "match is" : "\(count.grouped) matches are") doubtful"
      context.warn("\(which); --sure leaves out the doubtful ones")
    }
    return Output(
      json: .array(files.map(JSON.file)),
      bytes: files.flatMap { context.line(for: $0.item.path, note: $0.note(as: query)) })
  }
}

extension FileDetails {
  /// Says where the query matched, and how far that can be trusted.
  fileprivate func note(as query: Query?) -> String {
    guard let query else { return "" }
    let print = PrintedText(plain: query.printSearches.isEmpty ? "" : printedText ?? "")
    let line = print.line(withAnyOf: print.words(matching: query.printSearches))?.map(\.text).joined(separator: " ")
    let notes = [
      (item.hit?.time).map { "at \($0.asClock)" } ?? guessedLocality?.names.first.map { "probably in \($0)" },
      line.map { "reads “\($0.truncated(to: 100))”" }, item.isDoubtful ? "doubtful" : nil,
    ]
    return notes.compactMap { $0.map { "  " + $0.printable } }.joined()
  }
}

extension CommandContext {
  func limit() throws -> Int {
    guard let text = invocation.text(.limit) else { return .max }
    guard let limit = Int(text), limit > 0 else { throw UsageError("--limit is a number from 1 up, not “\(text)”") }
    return limit
  }

  var order: FileOrder { invocation.text(.sort).flatMap { FileOrder(rawValue: $0.lowercased()) } ?? .match }

  /// Returns the files that match the query, and warns about any of its words that match nothing.
  func files(matching query: Query?, isForExport: Bool = false) async throws -> [FileDetails] {
    let files = try await library.files(
      matching: query, order: order, stacked: invocation.has(.stacked), isForExport: isForExport)
    if let query { try await warn(about: query, isEmpty: files.isEmpty, isForExport: isForExport) }
    return files
  }

  /// Warns about the words of a query that match nothing, and about photos that it cannot search yet.
  func warn(about query: Query, isEmpty: Bool, isForExport: Bool) async throws {
    let reading = try await library.read(ReadingRequest(query: query))
    for sentence in isEmpty ? [reading.advice] : reading.warnings { warn(sentence) }
    if isForExport && !reading.printedWords.isEmpty {
      warn(TextNotice.leftOut(reading.printedWords))
    } else if !isEmpty && !reading.printedWords.isEmpty {
      warn("the words in pictures were searched too, and some have \(reading.printedWords.map { "“\($0)”" }.listed)")
    }
    if let note = reading.coverage?.note { warn("\(note); “likeness scan” analyzes the rest") }
  }

  func query(after skipped: Int = 0) async throws -> (text: String, parsed: Query?) {
    try await query(in: Array(words.dropFirst(skipped)))
  }

  func query(in words: [String]) async throws -> (text: String, parsed: Query?) {
    var terms: [String] = []
    for word in words { terms.append(try await requoted(word)) }
    let text = terms.joined(separator: " ")
    do {
      return (text, try await library.query(text))
    } catch let error as QueryError {
      throw UsageError("\(error)", excerpt: [text, "".padded(to: text.prefix(error.offset).columns) + "^"])
    }
  }

  /// Restores the quotation marks that the shell removed from a name or a filter's value. An argument that is a whole
  /// query stays as it is.
  private func requoted(_ word: String) async throws -> String {
    guard word.contains(" "), !word.contains("\"") else { return word }
    if try await !library.peopleIDs(named: word).isEmpty { return "\"\(word)\"" }
    guard let filter = word.wholeMatch(of: /([A-Za-z]+):(.+)/), case let quoted = "\(filter.1):\"\(filter.2)\"",
      let query = try? await library.query(quoted)
    else { return word }
    switch query {
    case .words: return try await library.read(ReadingRequest(query: query)).warnings.isEmpty ? quoted : word
    case .scene(.likeFile(let path)) where FileSystem.exists(BytePath(path)): return quoted
    case .scene:
      guard let whole = try? await library.query(word) else { return quoted }
      return whole.isWordsAlone && whole.sceneSearches.count == 1 ? quoted : word
    default: return word
    }
  }
}

extension Query {
  /// Whether the query has only words and descriptions, and no name, date or other filter.
  fileprivate var isWordsAlone: Bool {
    switch self {
    case .all(let parts), .any(let parts): parts.allSatisfy(\.isWordsAlone)
    case .not(let inner): inner.isWordsAlone
    case .words(let search): search.field == nil
    case .scene: true
    default: false
    }
  }
}
