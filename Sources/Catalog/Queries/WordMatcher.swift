import Basics
import Database
import Model

/// Finds the fields of the catalog in which a word or a phrase occurs.
///
/// Text is split and folded before FTS5 sees it, because FTS5's tokenizers handle neither “ø” nor scripts without
/// spaces, and names and words must fold alike. A search then reaches FTS5 as one quoted phrase.
package struct WordMatcher {
  package struct Match {
    package var fields: [WordSearch.Field] = []
    /// The conditions on `file`, of which a row must meet at least one.
    var conditions: [SQL] = []
  }

  private enum Extent { case wholeWord, prefix }

  let connection: Connection

  /// Finds a search's matches. Whole words are tried before prefixes, and a bare word matches a camera only if it
  /// matches nothing else. Print comes on top of that, since some document has nearly any word and must hide no match.
  package func match(_ search: WordSearch, takingPrint: Bool = true) throws -> Match {
    let text = search.typed.searchText
    guard !text.isEmpty else { return Match() }
    let (others, lastExtent) = try firstMatch(of: text, for: search)
    var match = others
    guard search.field == nil, takingPrint else { return match }
    for extent in lastExtent == .prefix ? [Extent.wholeWord, .prefix] : [.wholeWord] {
      guard let condition = try condition(for: text, in: .text, isBegun: extent == .prefix) else { continue }
      match.fields.append(.text)
      match.conditions.append(condition)
      break
    }
    return match
  }

  /// Returns the first fields that have the text, with the last extent that was tried.
  private func firstMatch(of text: String, for search: WordSearch) throws -> (Match, Extent?) {
    let fieldsInTurn = search.field.map { [[$0]] } ?? [WordSearch.Field.ofBareWords, [.camera]]
    for extent in Self.extentsToTry(for: search) {
      for fields in fieldsInTurn {
        var match = Match()
        for field in fields {
          guard let condition = try condition(for: text, in: field, isBegun: extent == .prefix) else { continue }
          match.fields.append(field)
          match.conditions.append(condition)
        }
        if !match.fields.isEmpty { return (match, extent) }
      }
    }
    return (Match(), Self.extentsToTry(for: search).last)
  }

  private static func extentsToTry(for search: WordSearch) -> [Extent] {
    switch search.field {
    case .fileName: [.prefix]
    case .camera: [.wholeWord, .prefix]
    default: search.isOpen ? [.wholeWord, .prefix] : [.wholeWord]
    }
  }

  /// Returns whether a place, an album, a keyword or a folder has exactly this name.
  package func isWholeName(_ typed: String) throws -> Bool {
    let text = typed.searchText
    guard try placesCalled(text).isEmpty else { return true }
    guard try !AlbumIndex(connection).all().contains(where: { $0.name.searchText == text }) else { return true }
    guard try connection.count("SELECT count(*) FROM keyword WHERE name = \(typed) COLLATE NOCASE") == 0 else {
      return true
    }
    let folders: [BytePath] = try connection.values("SELECT path FROM directory WHERE instr(words, \(" \(text) "))")
    return folders.contains { $0.name.description.searchText == text }
  }

  private func placesCalled(_ text: String) throws -> [Int] {
    try ids("place WHERE instr(words || other_words, \("| \(text) |"))")
  }

  /// Returns the condition for the files that have the text in this field, or nil if nothing has it.
  private func condition(for text: String, in field: WordSearch.Field, isBegun: Bool) throws -> SQL? {
    let words = " " + text + (isBegun ? "" : " ")
    // Search text holds no quotation mark, so all of it stays one phrase to FTS5.
    let phrase = "\"\(text)\"" + (isBegun ? " *" : "")
    switch field {
    case .place:
      // A whole name comes first, so that “York” does not find New York in a library that has both.
      let whole = try placesCalled(text)
      let places = whole.isEmpty ? try ids("place WHERE instr(words, \(words))") : whole
      let guessed: SQL =
        "SELECT id FROM item WHERE own_place IS NULL AND place IS NOT NULL AND place IN \(list: places)"
      return places.isEmpty ? nil : "file.place IN \(list: places) OR file.item IN (\(sql: guessed))"
    case .trip:
      // `QueryResolver` has already replaced each word that stands for a trip.
      return nil
    case .album:
      // `QueryResolver` has already expanded the saved searches.
      let albums = try AlbumIndex(connection).matching(text, isBegun: isBegun).filter { $0.search == nil }
      return albums.isEmpty ? nil : "file.item IN \(sql: AlbumIndex.items(in: albums.map(\.id)))"
    case .folder:
      let directories = try ids("directory WHERE instr(words, \(words))")
      return directories.isEmpty ? nil : "file.directory IN \(list: directories)"
    case .text:
      let items: SQL = "SELECT rowid FROM printed_words WHERE printed_words MATCH \(phrase)"
      return try connection.exists(items) ? "file.item IN (\(sql: items))" : nil
    case .keyword, .caption, .camera, .fileName:
      let phraseInColumn = "\(field == .fileName ? "name" : field.rawValue) : \(phrase)"
      let files: SQL = "SELECT rowid FROM file_words WHERE file_words MATCH \(phraseInColumn)"
      return try connection.exists(files) ? "file.id IN (\(sql: files))" : nil
    }
  }

  private func ids(_ rows: SQL) throws -> [Int] { try connection.values("SELECT id FROM \(sql: rows)") }
}
