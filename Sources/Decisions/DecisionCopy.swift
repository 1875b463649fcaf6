import Basics
import Database
import Metadata
import Model

/// All that the catalog needs to show one change to the decisions.
package struct DecisionCopy: Sendable {
  /// The revision of the store that this was read from.
  package let revision: String
  package let contents: [ContentID]
  /// For a table that has a `content` column, these are only the rows about `contents`.
  package let tables: [(table: CopiedTable, rows: Set<CopiedTable.Row>)]
  /// These are to be shown before `effects`, which hold whatever the same change did to them afterwards.
  package let pins: [Pin]
  package let effects: [ContentEffect]
  /// The record is nil for a person about whom nothing is decided any more.
  package let people: [(id: PersonID, record: PersonRecord?)]
  package let changesRejections: Bool
}

/// What the decisions about one content change in the catalog's rows for its faces, items and files.
///
/// A new case must also be found by `DecisionIndex.decidedContents`, or a restored backup could not take it back.
package enum DecisionEffect: Sendable {
  case anchors([Anchor], rejections: [Rejection])
  case marks([Mark])
  case date(LocalTime?)
  case discards([FileDiscard])
}

package typealias ContentEffect = (content: ContentID, effect: DecisionEffect)

/// A table of `names.sqlite` that the catalog keeps a copy of, under the same name.
package struct CopiedTable: Sendable {
  package struct Row: Hashable, Sendable {
    /// Nil in a table without a `content` column.
    package let content: ContentID?
    /// The values of the columns, as a JSON array in UTF-8.
    package let values: [UInt8]
  }

  package static let all = decisionKinds.flatMap { $0.copiedTables }

  package let name: String
  /// The copied columns. They hold only text and integers, which JSON carries exactly.
  package let columns: [String]
  /// Chooses the rows of `names.sqlite` that are copied.
  package var condition: SQL = "1"
  /// Whether a photo must be stacked again when its rows change.
  package var affectsStacks = false

  package var isByContent: Bool { columns.contains("content") }
  package var identifier: SQL { SQL(identifier: name) }
  package var columnList: SQL { columns.map(SQL.init(identifier:)).joined(by: ",") }

  /// Returns a condition that selects the rows about these contents, or all rows if the table has no `content` column.
  package func isAbout(_ contents: [ContentID]) -> SQL { isByContent ? "content IN \(list: contents)" : "1" }

  /// Returns the matching rows. The connection may be to `names.sqlite` or to the catalog.
  package func rows(where condition: SQL, in connection: Connection) throws -> Set<Row> {
    let query: SQL = """
      SELECT \(sql: isByContent ? "content" : "NULL") AS content, json_array(\(sql: columnList)) AS row_values
      FROM \(sql: identifier) WHERE \(sql: condition)
      """
    return Set(try connection.rows(query) { try Row(content: $0["content"], values: $0["row_values"]) })
  }
}

extension DecisionRecords {
  package func copy(of change: DecisionChange) throws -> DecisionCopy {
    let contents = Array(change.contents)
    let tables = CopiedTable.all.filter { change.tables.contains($0.name) }
    let kinds = decisionKinds.filter { !$0.tablesOfEffect.isDisjoint(with: change.tables) }
    let records = Dictionary(uniqueKeysWithValues: try people(change.people).map { ($0.id, $0) })
    return try DecisionCopy(
      revision: revision(), contents: contents,
      tables: tables.map {
        ($0, try $0.rows(where: "\(sql: $0.isAbout(contents)) AND \(sql: $0.condition)", in: connection))
      },
      pins: change.pins, effects: kinds.flatMap { try $0.effects(on: contents, in: self) },
      people: change.people.map { ($0, records[$0]) }, changesRejections: change.tables.contains("rejection"))
  }

  /// Returns what the user's decisions change in facts that an analysis has just found, if they change anything.
  package func effect(onNew facts: ItemFacts, of content: ContentID) throws -> DecisionEffect? {
    switch facts {
    case .faces:
      let anchors = try anchors(in: content)
      return anchors.isEmpty ? nil : .anchors(anchors, rejections: try rejections(in: content))
    case .highlights: return .marks(try marks(in: content))
    case .quality, .text: return nil
    }
  }

  /// Describes a change to everything that is stored, for a catalog that has fallen behind.
  package func changeToEverything() throws -> DecisionChange {
    let tables = try ChangeLog.undoableTables(in: connection)
    let contents: [ContentID] = try tables.filter(\.isByContent).flatMap {
      try connection.values("SELECT DISTINCT content FROM \(sql: $0.identifier)", as: ContentID.self)
    }
    return DecisionChange(
      contents: Set(contents), people: Set(try allPeople().map(\.id)), tables: Set(tables.map(\.name)))
  }
}
