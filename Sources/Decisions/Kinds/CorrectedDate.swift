import Basics
import Database
import Metadata
import Model

/// The date that the user gave a picture. It holds for every copy.
enum CorrectedDate: DecisionKind {
  struct Entry: EntryAboutContent, Codable, Sendable {
    var content: ContentID
    var taken: String
  }

  static let section = NamesFile.Section("dates")

  static func entries(in records: DecisionRecords) throws -> [Entry] {
    try records.connection.rows("SELECT content, taken, max(id) FROM corrected_date GROUP BY content") { row in
      try Entry(content: row["content"], taken: row["taken", as: LocalTime.self].asFarAsKnown)
    }
  }

  static func amounts(of entries: [Entry]) -> [NamesFile.Amount] { [.init(entries.count, "date")] }

  static func tidy(_ entries: inout [Entry], in file: NamesFile) throws {
    try tidyEach(&entries) { _ = try TypedDate.time($0.taken) }
  }

  static func merge(_ entries: [Entry], into job: inout NamesImport) throws {
    for entry in entries {
      let theirs = try TypedDate.time(entry.taken)
      if let ours = try job.records.date(of: entry.content) {
        job.conflicts += ours == theirs ? 0 : 1
      } else {
        try job.editor.setDate(theirs, of: entry.content)
      }
    }
  }

  static let tablesOfEffect: Set<String> = ["corrected_date"]

  static func effects(on contents: [ContentID], in records: DecisionRecords) throws -> [ContentEffect] {
    try contents.map { ($0, .date(try records.date(of: $0))) }
  }

  /// Passes the corrected date on only if the heir's own date comes from its name or from the disk. A date that was set
  /// on an undated copy need not be better than the camera's.
  static func pass(_ bequest: Bequest, with editor: inout Editor) throws {
    guard bequest.dateSourceOfHeir >= .name, try editor.records.date(of: bequest.heir) == nil else { return }
    try editor.setDate(editor.records.date(of: bequest.giver), of: bequest.heir)
  }
}

extension DecisionRecords {
  package func date(of content: ContentID) throws -> LocalTime? {
    try connection.value("SELECT taken FROM corrected_date WHERE content = \(content) ORDER BY id DESC LIMIT 1")
  }
}

extension Editor {
  /// Sets the corrected date. With nil, the file's own date counts again.
  package func setDate(_ date: LocalTime?, of content: ContentID) throws {
    guard try records.date(of: content) != date else { return }
    try connection.run("DELETE FROM corrected_date WHERE content = \(content)")
    guard let date else { return }
    try connection.run("INSERT INTO corrected_date (content, taken) VALUES (\(content), \(date))")
  }
}
