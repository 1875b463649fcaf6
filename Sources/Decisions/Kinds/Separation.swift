import Basics
import Database
import Metadata
import Platform

/// A stack that the user took apart. Its photos share a token, and are never stacked together again.
enum Separation: DecisionKind {
  /// The contents of one stack that was taken apart.
  typealias Entry = [ContentID]

  static let section = NamesFile.Section("unstacked")
  static let copiedTables = [CopiedTable(name: "separation", columns: ["content", "token"], affectsStacks: true)]

  static func entries(in records: DecisionRecords) throws -> [Entry] {
    let rows: [(token: String, content: ContentID)] = try records.connection.rows(
      "SELECT token, content FROM separation ORDER BY content"
    ) { try ($0["token"], $0["content"]) }
    return Dictionary(grouping: rows, by: \.token).sorted(on: \.key).map { $0.value.map(\.content) }
  }

  static func amounts(of entries: [Entry]) -> [NamesFile.Amount] { [choicesAboutStacks(entries.count)] }

  static func choicesAboutStacks(_ count: Int) -> NamesFile.Amount {
    NamesFile.Amount(count, "choice about a stack", plural: "choices about stacks")
  }

  static func replaceContents(in entry: inout Entry, using replacement: (ContentID) -> ContentID) {
    entry = entry.map(replacement)
  }

  static func merge(_ entries: [Entry], into job: inout NamesImport) throws {
    for contents in entries { try job.editor.separate(contents) }
  }
}

extension Editor {
  /// Records that these contents must not be stacked together. The token is derived from the contents, so importing the
  /// same separation twice adds nothing.
  package func separate(_ contents: [ContentID]) throws {
    let token = ShortID.derived(from: contents.sorted().map(\.rawValue).joined(separator: " "), length: 12)
    for content in contents
    where try !connection.exists("SELECT 1 FROM separation WHERE content = \(content) AND token = \(token)") {
      try connection.run("INSERT INTO separation (content, token) VALUES (\(content), \(token))")
    }
  }
}
