import Basics
import Database
import Metadata
import Model

/// A name that the user gave a trip. It is tied to the trip's time and not to its photos, so it holds when photos come
/// and go.
enum TripName: DecisionKind {
  struct Entry: Codable, Sendable {
    var name: String
    var start: String
    var end: String

    func span() throws -> ClosedRange<LocalTime> {
      let (first, last) = (try TypedDate.time(start), try TypedDate.time(end))
      guard first.day > 0 && last.day > 0 else { throw Problem("“start” and “end” must each name a day") }
      guard first <= last else { throw Problem("it ends before it starts") }
      return first...last
    }
  }

  static let section = NamesFile.Section("trips")

  static let copiedTables = [CopiedTable(name: "trip_name", columns: ["name", "start", "end"])]

  static func entries(in records: DecisionRecords) throws -> [Entry] {
    try records.connection.rows("SELECT name, start, end FROM trip_name ORDER BY start") { row in
      try Entry(
        name: row["name"], start: row["start", as: LocalTime.self].asFarAsKnown,
        end: row["end", as: LocalTime.self].asFarAsKnown)
    }
  }

  static func amounts(of entries: [Entry]) -> [NamesFile.Amount] {
    [.init(entries.count, "name of a trip", plural: "names of trips")]
  }

  static func replaceContents(in entry: inout Entry, using replacement: (ContentID) -> ContentID) {}

  static func tidy(_ entries: inout [Entry], in file: NamesFile) throws {
    try tidyEach(&entries) { entry in
      entry.name = try PersonName.cleaned(entry.name)
      _ = try entry.span()
    }
  }

  static func merge(_ entries: [Entry], into job: inout NamesImport) throws {
    for entry in entries {
      let span = try entry.span()
      let ours: [String] = try job.records.connection.values("SELECT name FROM trip_name WHERE \(sql: overlaps(span))")
      if ours.isEmpty {
        try job.editor.nameTrip(during: span, entry.name)
      } else if !ours.contains(entry.name) {
        job.conflicts += 1
      }
    }
  }

  /// Which photos a trip holds is not known here, so a name of one word is always taken for the person.
  static func forget(_ person: ForgottenPerson, with editor: Editor) throws {
    let forgotten = try editor.records.forgottenNames()
    for name in try editor.connection.values("SELECT DISTINCT name FROM trip_name", as: String.self) {
      guard case let cleaned = forgotten.removed(from: name, isAboutThem: true), cleaned != name else { continue }
      try editor.connection.run("UPDATE trip_name SET name = \(cleaned) WHERE name = \(name)")
    }
  }

  fileprivate static func overlaps(_ span: ClosedRange<LocalTime>) -> SQL {
    "start <= \(span.upperBound) AND end >= \(span.lowerBound)"
  }
}

extension Editor {
  /// Names the trip of this time. With nil, it is named for where it went again.
  package func nameTrip(during span: ClosedRange<LocalTime>, _ name: String?) throws {
    try connection.run("DELETE FROM trip_name WHERE \(sql: TripName.overlaps(span))")
    guard let name else { return }
    try connection.run(
      "INSERT INTO trip_name (name, start, end) VALUES (\(name), \(span.lowerBound), \(span.upperBound))")
  }
}
