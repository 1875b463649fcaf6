import Basics
import Database
import Model

/// What the user thinks of one content.
struct PickRecord: Equatable, Sendable {
  /// Of `pick` in the names store, and of its copy in the catalog.
  static let columns: SQL = "content, rating, status, best"

  let content: ContentID
  /// From 0 to 5. Nil leaves it to the file.
  var rating: Int?
  /// A discard here is from a release that did not note which file it was, and holds for every copy.
  var pick: Pick?
  /// Of its stack.
  var isBest = false

  var isBlank: Bool { self == PickRecord(content: content) }
  var values: SQL { "\(content), \(rating), \(pick), \(isBest)" }
}

extension PickRecord {
  init(_ row: Row) throws {
    try self.init(content: row["content"], rating: row["rating"], pick: row["status"], isBest: row["best"])
  }
}

extension DecisionRecords {
  func pick(of content: ContentID) throws -> PickRecord {
    try picks(where: "content = \(content)").first ?? PickRecord(content: content)
  }

  func allPicks() throws -> [PickRecord] { try picks(where: "1") }

  private func picks(where condition: SQL) throws -> [PickRecord] {
    try connection.rows(
      "SELECT \(sql: PickRecord.columns), max(id) FROM pick WHERE \(sql: condition) GROUP BY content", PickRecord.init)
  }
}

extension Editor {
  func changePick(of content: ContentID, _ change: (inout PickRecord) -> Void) throws {
    let before = try records.pick(of: content)
    var after = before
    change(&after)
    guard after != before else { return }
    try connection.run("DELETE FROM pick WHERE content = \(content)")
    guard !after.isBlank else { return }
    try connection.run("INSERT INTO pick (\(sql: PickRecord.columns)) VALUES (\(sql: after.values))")
  }

  /// A favourite is a picture, and a discard is a file.
  /// - Parameters:
  ///   - files: Copies of one content, and at least one.
  ///   - copies: The paths of all that the content has.
  func setPick(_ pick: Pick?, of files: [ChosenItem], among copies: [BytePath]) throws {
    let content = files[0].content
    var discards = try records.fileDiscards(of: content)
    discards += Set(copies).subtracting(discards.map(\.path)).sorted().map {
      FileDiscard(content: content, path: $0, state: .spared)
    }
    let chosen = Dictionary(files.map { ($0.item.path, $0.item) }) { first, _ in first }
    for (index, discard) in discards.enumerated() {
      if let file = chosen[discard.path] {
        discards[index].state =
          pick != .discarded ? .spared : file.standsForAllCopies ? .discardedAsPicture : .discarded
      } else if pick == .favourite && discard.state == .discardedAsPicture {
        discards[index].state = .discarded
      }
    }
    try setFileDiscards(discards, of: content)
    let isTurnedDown =
      discards.contains { $0.state == .discardedAsPicture } || discards.allSatisfy { $0.state != .spared }
    let touchesOnlyCopies = pick == nil ? files.allSatisfy { $0.item.pick == .discarded } : !isTurnedDown
    try changePick(of: content) { record in
      let staysFavourite = record.pick == .favourite && touchesOnlyCopies
      record.pick = pick == .favourite || staysFavourite ? .favourite : nil
    }
  }
}
