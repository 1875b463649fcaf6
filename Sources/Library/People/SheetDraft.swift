import Basics
import Catalog
import MediaAnalysis
import Model

/// A sheet whose faces are chosen, but not yet read from the catalog.
struct SheetDraft: Sendable {
  /// Joined faces are nearly all right and need only a glance, so their sheet is longer than others.
  private static let mostJoined = 480
  private static let referenceCount = 8
  /// A sheet is worthwhile if it is expected to bring at least this many changes.
  private static let leastExpected = 0.4

  let topic: Sheet.Topic
  private let entries: [(face: Int, suggestion: Suggestion?)]
  /// How many faces an answer is expected to put right.
  let gain: Double
  let isWorthwhile: Bool
  private var references: [[Int]] = []

  init?(more suggestions: [Suggestion], in roster: Roster) {
    guard let first = suggestions.first else { return nil }
    topic = .more(first.person)
    entries = suggestions.compactMap { suggestion in
      let members = roster.numbers[suggestion.group].map { roster.members[$0] } ?? []
      return members.first { roster.faces[$0].id == suggestion.faces[0] }.map { ($0, suggestion) }
    }
    gain = suggestions.reduce(0) { $0 + $1.chance * Double($1.faces.count) }
    isWorthwhile = suggestions.reduce(0) { $0 + $1.chance } >= Self.leastExpected
  }

  init?(_ topic: Sheet.Topic, doubts: [Doubts.Doubt]) {
    guard !doubts.isEmpty else { return nil }
    let isAboutJoined = topic.people.count == 1
    let shown = doubts.prefix(isAboutJoined ? Self.mostJoined : Sheet.size)
    self.topic = topic
    entries = shown.map { ($0.face, nil) }
    gain = shown.reduce(0) { $0 + $1.chance }
    isWorthwhile = isAboutJoined || gain >= Self.leastExpected
  }

  /// Chooses each subject's own faces to show beside the entries. For each entry in turn, that is the best one from the
  /// nearest year or, if dates do not tell, the most similar one.
  mutating func chooseReferences(in roster: Roster, _ comparer: FaceComparer) {
    let asked = Set(entries.map(\.face))
    references = topic.people.map { person in
      let own = (roster.numbers[person].map { roster.members[$0] } ?? []).filter { !asked.contains($0) }
      let trusted = own.filter { [.inherited, .checked].contains(roster.faces[$0].standing) }
      var left = trusted.isEmpty ? own : trusted
      return (0..<Self.referenceCount).compactMap { turn in
        let entry = entries[turn % entries.count].face
        let distances = left.map { face in
          let years = roster.faces[entry].date.map { date in
            roster.faces[face].date.map { abs($0.year - date.year) } ?? 100
          }
          // A year more always outweighs the rest, which is under 2.
          return Float(years ?? 0) * 2 - roster.faces[face].quality - comparer.cosine(entry, face)
        }
        return left.indices.min { (index: Int) in distances[index] }.map { left.remove(at: $0) }
      }
    }
  }

  /// Returns nil if the catalog has lost the sheet's people or faces meanwhile.
  func sheet(in roster: Roster, from tables: CatalogTables) throws -> Sheet? {
    func shown(_ faces: [Int]) throws -> [Face] { try tables.faces.shown(faces.map { roster.faces[$0].id }) }
    let subjects = try zip(topic.people, references).compactMap { person, faces in
      try tables.people.person(person).map { Sheet.Subject(person: $0, references: try shown(faces)) }
    }
    let faces = Dictionary(uniqueKeysWithValues: try shown(entries.map(\.face)).map { ($0.id, $0) })
    let present = entries.compactMap { entry in
      faces[roster.faces[entry.face].id].map { Sheet.Entry(face: $0, suggestion: entry.suggestion) }
    }
    guard subjects.map(\.person.id) == topic.people, !present.isEmpty else { return nil }
    return Sheet(topic: topic, subjects: subjects, entries: present, isWorthwhile: isWorthwhile)
  }
}
