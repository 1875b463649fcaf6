import Basics
import Database
import Decisions
import Metadata
import Model

/// The words that were read in photos, and their full-text index.
package struct PrintIndex {
  private let connection: Connection

  init(_ connection: Connection) { self.connection = connection }

  package func text(of item: ItemID) throws -> PrintedText {
    try connection.rows("SELECT text, boxes FROM printed WHERE item = \(item)") {
      try PrintedText(plain: $0["text"], storedBoxes: $0["boxes"])
    }.first ?? PrintedText()
  }

  func set(_ text: PrintedText, of item: ItemID) throws {
    try connection.run("DELETE FROM printed WHERE item = \(item)")
    guard !text.lines.isEmpty, try connection.exists("SELECT 1 FROM item WHERE id = \(item)") else { return }
    try connection.run("INSERT INTO printed VALUES (\(item), \(text.plain), \(text.storedBoxes))")
    try connection.run("INSERT INTO printed_words (rowid, words) VALUES (\(item), \(text.plain.searchText))")
  }

  /// Takes the names out of every text, and leaves nothing of them in the index.
  package func remove(_ names: ForgottenNames) throws {
    var changed: [(item: ItemID, text: PrintedText)] = []
    try connection.each("SELECT item, content, text, boxes FROM printed JOIN item ON item.id = printed.item") { row in
      let before = try PrintedText(plain: row["text"], storedBoxes: row["boxes"])
      let after = names.removed(from: before, in: try row["content"])
      if after != before { changed.append((try row["item"], after)) }
    }
    for (item, text) in changed { try set(text, of: item) }
    try dropDeletedWords()
  }

  package func removeAll() throws {
    try connection.run("DELETE FROM printed")
    try dropDeletedWords()
  }

  /// Only a rebuild drops the words of deleted rows from the index.
  private func dropDeletedWords() throws {
    try connection.run("INSERT INTO printed_words (printed_words) VALUES ('rebuild')")
  }
}
