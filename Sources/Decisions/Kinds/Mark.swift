import Basics
import Database
import Metadata
import Model

/// A part of a video that the user kept or dismissed.
package struct Mark: Equatable, Sendable {
  package var content: ContentID
  package var span: Range<Double>
  package var isKept: Bool

  package init(content: ContentID, span: Range<Double>, isKept: Bool) {
    self.content = content
    self.span = span
    self.isKept = isKept
  }

  /// Returns whether this mark replaces a highlight that was found. A kept part replaces any highlight that it
  /// overlaps. A dismissed part must cover more than a third of it, or lie mostly inside it, as it does if the
  /// highlight was made again with more of its run-up.
  package func replaces(_ found: Range<Double>) -> Bool {
    isKept ? span.overlaps(found) : span.clamped(to: found).length > min(found.length / 3, span.length * 0.75)
  }
}

extension Highlight {
  /// The top of the scale of scores, which starts at 0. A part that the user kept has this score.
  package static let topScore = 9.0
}

extension [Mark] {
  /// Returns the parts that the user kept, followed by the found highlights that no mark replaces. None of them
  /// overlap.
  package func applied(to found: [Highlight]) -> [Highlight] {
    let kept = filter(\.isKept).map { mark in
      let original = found.first { $0.span.overlaps(mark.span) }
      let reasons = original.map { [HighlightReason(.kept)] + $0.reasons } ?? [HighlightReason(.marked)]
      return Highlight(span: mark.span, score: Highlight.topScore, reasons: reasons, isKept: true)
    }
    return kept + found.filter { highlight in !contains { $0.replaces(highlight.span) } }
  }
}

extension DecisionRecords {
  func allMarks() throws -> [Mark] { try marks(where: "1") }

  package func marks(in content: ContentID) throws -> [Mark] { try marks(where: "content = \(content)") }

  private func marks(where condition: SQL) throws -> [Mark] {
    try connection.rows("SELECT content, start, end, kept FROM mark WHERE \(sql: condition) ORDER BY id") { row in
      let start: Double = try row["start"]
      return try Mark(content: row["content"], span: start..<max(start, row["end"]), isKept: row["kept"])
    }
  }
}

extension Editor {
  /// Stores a mark, and removes the kept parts that it overlaps.
  package func mark(_ mark: Mark) throws {
    let start = mark.span.lowerBound.toStoredPrecision
    let end = mark.span.upperBound.toStoredPrecision
    try connection.run(
      "DELETE FROM mark WHERE content = \(mark.content) AND kept AND start < \(end) AND end > \(start)")
    try connection.run(
      "INSERT INTO mark (content, start, end, kept) VALUES (\(mark.content), \(start), \(end), \(mark.isKept))")
  }
}

extension Mark: DecisionKind {
  struct Entry: EntryAboutContent, Codable, Sendable {
    var content: ContentID
    var start: Double
    var end: Double
    var kept: Bool
  }

  static let section = NamesFile.Section("marks", .alwaysWritten)

  static func entries(in records: DecisionRecords) throws -> [Entry] {
    try records.allMarks().map {
      Entry(
        content: $0.content, start: $0.span.lowerBound.toStoredPrecision, end: $0.span.upperBound.toStoredPrecision,
        kept: $0.isKept)
    }
  }

  static func amounts(of entries: [Entry]) -> [NamesFile.Amount] { [.init(entries.count, "video mark")] }

  static func tidy(_ entries: inout [Entry], in file: NamesFile) throws {
    try tidyEach(&entries) { mark in
      guard mark.start >= 0, mark.start < mark.end, mark.end < NamesFile.latestTime else {
        throw Problem("it must start before it ends")
      }
    }
  }

  static func merge(_ entries: [Entry], into job: inout NamesImport) throws {
    let ours = Dictionary(grouping: try job.records.allMarks(), by: \.content)
    for entry in entries
    where !ours[entry.content, default: []].contains(where: { $0.span.overlaps(entry.start..<entry.end) }) {
      try job.editor.mark(Mark(content: entry.content, span: entry.start..<entry.end, isKept: entry.kept))
    }
  }

  static let tablesOfEffect: Set<String> = ["mark"]

  static func effects(on contents: [ContentID], in records: DecisionRecords) throws -> [ContentEffect] {
    try contents.map { ($0, .marks(try records.marks(in: $0))) }
  }
}
