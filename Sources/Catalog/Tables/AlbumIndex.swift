import Database
import Decisions
import Model

/// The catalog's copy of the albums.
package struct AlbumIndex {
  private let connection: Connection

  init(_ connection: Connection) { self.connection = connection }

  /// Returns a subquery for the IDs of the items in any of these albums.
  static func items(in albums: [AlbumID]) -> SQL {
    "(SELECT held.id FROM album_entry CROSS JOIN item held USING (content) WHERE album IN \(list: albums))"
  }

  /// Returns all albums, in order of name.
  package func all() throws -> [AlbumRecord] { try connection.rows(AlbumRecord.selection, AlbumRecord.init) }

  /// Returns the albums with exactly this name or, if there are none, those whose names contain these words.
  func matching(_ typed: String, isBegun: Bool) throws -> [AlbumRecord] {
    let albums = try all()
    let text = typed.searchText
    let tests: [(String) -> Bool] = [
      { $0.folded == typed.folded }, { !text.isEmpty && $0.searchText == text },
      { !text.isEmpty && " \($0.searchText) ".contains(" " + text + (isBegun ? "" : " ")) },
    ]
    return tests.lazy.map { matches in albums.filter { matches($0.name) } }.first { !$0.isEmpty } ?? []
  }
}
