import Database
import Platform

extension DecisionRecords {
  /// A token for each time that a stack with it was taken apart.
  func separations(of content: ContentID) throws -> Set<String> {
    Set(try connection.values("SELECT token FROM separation WHERE content = \(content)"))
  }

  /// The contents of each stack that was taken apart.
  func allSeparations() throws -> [[ContentID]] {
    let rows: [(token: String, content: ContentID)] = try connection.rows(
      "SELECT token, content FROM separation ORDER BY content"
    ) {
      try ($0["token"], $0["content"])
    }
    return Dictionary(grouping: rows, by: \.token).sorted(on: \.key).map { $0.value.map(\.content) }
  }
}

extension Editor {
  /// The token follows from the contents, so that an import repeats none.
  func separate(_ contents: [ContentID]) throws {
    let token = ShortID.derived(from: contents.sorted().map(\.rawValue).joined(separator: " "), length: 12)
    for content in contents where try !records.separations(of: content).contains(token) {
      try connection.run("INSERT INTO separation (content, token) VALUES (\(content), \(token))")
    }
  }
}
