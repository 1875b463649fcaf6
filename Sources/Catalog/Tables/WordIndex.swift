import Basics
import Database
import Foundation
import Metadata
import Model

/// The files' titles, captions and keywords, and the full-text index of those, their names and their cameras.
package struct WordIndex {
  /// A separator that no search can contain, so that no phrase runs from one keyword into the next.
  private static let boundary = " ¦ "

  private let connection: Connection

  init(_ connection: Connection) { self.connection = connection }

  package func set(_ words: FileWords, name: BytePath, camera: String?, of file: FileID) throws {
    try connection.run("DELETE FROM file_words WHERE rowid = \(file)")
    try connection.run(
      "INSERT INTO file_words (rowid, name, camera, keyword, caption) VALUES (\(file), \(name.description.searchText), \(camera?.searchText), \(sql: Self.searchTexts(words)))"
    )
    try describe(file, as: words)
  }

  /// Returns the keywords, with the most used first.
  package func keywords(limit: Int) throws -> [String] {
    try connection.values("SELECT name FROM keyword ORDER BY files DESC, name LIMIT \(limit)")
  }

  /// Rewrites every description, and leaves nothing of the former words in the index.
  package func rewriteAll(with rewrite: (FileWords, ContentID) throws -> FileWords) throws {
    var changed: [(file: FileID, words: FileWords)] = []
    try connection.each(
      "SELECT file, title, caption, keywords, content FROM description JOIN file ON file.id = file JOIN item ON item.id = file.item"
    ) { row in
      let before = try row.words()
      let after = try rewrite(before, row["content"])
      if after != before { changed.append((try row["file"], after)) }
    }
    for (file, words) in changed {
      try connection.run(
        "UPDATE file_words SET (keyword, caption) = (\(sql: Self.searchTexts(words))) WHERE rowid = \(file)")
      try describe(file, as: words)
    }
    // Only a rebuild drops the words of rows that were deleted or changed, now or earlier.
    try connection.run("INSERT INTO file_words (file_words) VALUES ('rebuild')")
  }

  private func describe(_ file: FileID, as words: FileWords) throws {
    try connection.run("DELETE FROM description WHERE file = \(file)")
    guard words != FileWords() else { return }
    let keywords = String(decoding: try JSONEncoder().encode(words.keywords), as: UTF8.self)
    try connection.run("INSERT INTO description VALUES (\(file), \(words.title), \(words.caption), \(keywords))")
  }

  private static func searchTexts(_ words: FileWords) -> SQL {
    let keywords = words.keywords.map { $0.joined(separator: " ").searchText }.joined(separator: boundary)
    let captions = [words.title, words.caption].compactMap { $0?.searchText }.joined(separator: boundary)
    return "\(keywords), \(captions)"
  }
}
