import Database
import Metadata

/// Records which file keeps a content ID that different files share. The others get IDs of their own.
///
/// It is stored with the decisions. Otherwise another file might be read first after a wipe, and take over the ID
/// together with the decisions about it.
package struct FirstHolder: Codable, Sendable {
  package var content: ContentID
  /// The holder's `Photo.restID` or `VideoInfo.restID`.
  package var rest: String

  package init(content: ContentID, rest: String) {
    self.content = content
    self.rest = rest
  }
}

extension DecisionRecords {
  /// Returns the first holder's `rest` for each of these contents that different files are known to share.
  package func firstRests(of contents: [ContentID]) throws -> [ContentID: String] {
    Dictionary(
      uniqueKeysWithValues: try connection.rows(
        "SELECT content, rest FROM first_holder WHERE content IN \(list: contents)"
      ) {
        try ($0["content"], $0["rest"])
      })
  }
}

extension Editor {
  /// Records a first holder, unless the content already has one.
  package func add(_ holder: FirstHolder) throws {
    try connection.run("INSERT OR IGNORE INTO first_holder VALUES (\(holder.content), \(holder.rest))")
  }
}

extension FirstHolder: DecisionKind, EntryAboutContent {
  static let section = NamesFile.Section("holders")

  static func entries(in records: DecisionRecords) throws -> [FirstHolder] {
    try records.connection.rows("SELECT content, rest FROM first_holder") {
      try FirstHolder(content: $0["content"], rest: $0["rest"])
    }
  }

  /// The user never decided these, so they are not reported.
  static func amounts(of entries: [FirstHolder]) -> [NamesFile.Amount] { [] }

  static func tidy(_ entries: inout [FirstHolder], in file: NamesFile) throws {
    try tidyEach(&entries) { $0.rest = $0.rest.tidied }
  }

  /// Where different files share a hash, this library may have given the plain ID to another file than the exporting
  /// library did. The rest of the names file is then translated into this library's IDs.
  static func merge(_ entries: [FirstHolder], into job: inout NamesImport) throws {
    let ours = try job.records.firstRests(of: entries.map(\.content))
    var renamed: [ContentID: ContentID] = [:]
    for theirs in entries {
      try job.editor.add(theirs)
      guard let firstRest = ours[theirs.content], firstRest != theirs.rest else { continue }
      renamed[theirs.content] = theirs.content.variant(rest: theirs.rest, firstRest: firstRest)
      renamed[theirs.content.variant(rest: firstRest, firstRest: theirs.rest)] = theirs.content
    }
    job.file.replaceContents { renamed[$0] ?? $0 }
  }
}
