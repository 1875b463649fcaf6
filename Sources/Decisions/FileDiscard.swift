import Basics
import Database
import Metadata

/// Records whether one file is discarded. The other copies of its picture get a record too, in the state `spared`, so
/// that each copy can be followed when it moves.
package struct FileDiscard: Equatable, Sendable {
  /// The raw values are stored in both `names.sqlite` and the catalog.
  package enum State: Int, Sendable {
    case spared
    /// The user discarded this copy.
    case discarded
    /// The user discarded this copy while it stood for the whole picture. The picture therefore stays out of exports
    /// and slideshows.
    case discardedAsPicture
  }

  package let content: ContentID
  package var path: BytePath
  package var state: State

  package init(content: ContentID, path: BytePath, state: State) {
    self.content = content
    self.path = path
    self.state = state
  }
}

extension DecisionRecords {
  func fileDiscards(of content: ContentID) throws -> [FileDiscard] { try fileDiscards(where: "content = \(content)") }
  package func hasFileDiscards() throws -> Bool { try connection.exists("SELECT 1 FROM copy_mark") }
  package func allFileDiscards() throws -> [FileDiscard] { try fileDiscards(where: "1") }

  private func fileDiscards(where condition: SQL) throws -> [FileDiscard] {
    try connection.rows("SELECT content, path, state FROM copy_mark WHERE \(sql: condition) ORDER BY id") {
      try FileDiscard(content: $0["content"], path: $0["path"], state: $0["state"])
    }
  }
}

extension Editor {
  /// Replaces a content's records. If no copy is discarded, no record is kept.
  func setFileDiscards(_ given: [FileDiscard], of content: ContentID) throws {
    let discards = given.contains { $0.state != .spared } ? given : []
    guard try records.fileDiscards(of: content) != discards else { return }
    try connection.run("DELETE FROM copy_mark WHERE content = \(content)")
    for discard in discards { try add(discard) }
  }

  /// Adds a record. The path's bytes are stored as text, because the history of undo cannot hold a BLOB.
  package func add(_ discard: FileDiscard) throws {
    try connection.run(
      "INSERT INTO copy_mark (content, path, state) VALUES (\(discard.content), CAST(\(discard.path) AS TEXT), \(discard.state))"
    )
  }

  /// Moves a record to a new path, or deletes it if the path is nil.
  package func move(_ discard: FileDiscard, to path: BytePath?) throws {
    let isThatFile: SQL = "content = \(discard.content) AND path = CAST(\(discard.path) AS TEXT)"
    try connection.run(
      path.map { "UPDATE copy_mark SET path = CAST(\($0) AS TEXT) WHERE \(sql: isThatFile)" }
        ?? "DELETE FROM copy_mark WHERE \(sql: isThatFile)")
  }
}
