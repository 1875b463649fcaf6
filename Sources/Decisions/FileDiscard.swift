import Basics
import Database
import Metadata

/// Whether one file is discarded. The other copies of its picture have a discard too, so that each can be followed when
/// it moves.
package struct FileDiscard: Equatable, Sendable {
  /// Both stores keep the raw values.
  package enum State: Int, Sendable {
    case spared
    /// The user discarded this copy.
    case discarded
    /// The user discarded it while it stood for its picture, which therefore stays out of exports and slideshows.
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
  /// In the place of those that the content has. Where nothing is discarded, none is kept.
  func setFileDiscards(_ given: [FileDiscard], of content: ContentID) throws {
    let discards = given.contains { $0.state != .spared } ? given : []
    guard try records.fileDiscards(of: content) != discards else { return }
    try connection.run("DELETE FROM copy_mark WHERE content = \(content)")
    for discard in discards { try add(discard) }
  }

  /// The history of undo holds no BLOB, so a path's bytes are stored as text.
  package func add(_ discard: FileDiscard) throws {
    try connection.run(
      "INSERT INTO copy_mark (content, path, state) VALUES (\(discard.content), CAST(\(discard.path) AS TEXT), \(discard.state))"
    )
  }

  /// With nil, the discard goes.
  package func move(_ discard: FileDiscard, to path: BytePath?) throws {
    let isThatFile: SQL = "content = \(discard.content) AND path = CAST(\(discard.path) AS TEXT)"
    try connection.run(
      path.map { "UPDATE copy_mark SET path = CAST(\($0) AS TEXT) WHERE \(sql: isThatFile)" }
        ?? "DELETE FROM copy_mark WHERE \(sql: isThatFile)")
  }
}
