import Basics
import Database
import Model
import Platform

struct AlbumRecord: Equatable, Sendable {
  /// Reads the names store and the catalog's copy alike.
  static let selection: SQL = "SELECT id, name, search FROM album ORDER BY name COLLATE NOCASE, id"

  let id: AlbumID
  let name: String
  /// As `SavedSearch` stores it.
  let search: String?
}

extension AlbumRecord {
  init(_ row: Row) throws { try self.init(id: row["id"], name: row["name"], search: row["search"]) }
}

extension DecisionRecords {
  func allAlbums() throws -> [AlbumRecord] { try connection.rows(AlbumRecord.selection, AlbumRecord.init) }

  func album(named name: String) throws -> AlbumRecord? {
    let wanted = ((try? PersonName.cleaned(name)) ?? name).folded
    return try allAlbums().first { $0.name.folded == wanted }
  }

  func albums(holding content: ContentID) throws -> [AlbumID] {
    try connection.values("SELECT DISTINCT album FROM album_entry WHERE content = \(content)")
  }

  func contents(of album: AlbumID) throws -> [ContentID] {
    try connection.values("SELECT content FROM album_entry WHERE album = \(album) GROUP BY content ORDER BY min(id)")
  }
}

extension Editor {
  @discardableResult
  func makeAlbum(named name: String, search: String? = nil) throws -> AlbumID {
    let id = AlbumID("a" + ShortID.random(length: 8))
    try connection.run("INSERT INTO album (id, name, search) VALUES (\(id), \(name), \(search))")
    return id
  }

  func rename(album: AlbumID, to name: String) throws {
    try connection.run("UPDATE album SET name = \(name) WHERE id = \(album)")
  }

  func setSearch(_ search: String, of album: AlbumID) throws {
    try connection.run("UPDATE album SET search = \(search) WHERE id = \(album)")
  }

  func delete(album: AlbumID) throws {
    try connection.run("DELETE FROM album_entry WHERE album = \(album)")
    try connection.run("DELETE FROM album WHERE id = \(album)")
  }

  func add(_ contents: [ContentID], to album: AlbumID) throws {
    for content in contents where try !records.albums(holding: content).contains(album) {
      try connection.run("INSERT INTO album_entry (album, content) VALUES (\(album), \(content))")
    }
  }

  func remove(_ contents: [ContentID], from album: AlbumID) throws {
    try connection.run("DELETE FROM album_entry WHERE album = \(album) AND content IN \(list: contents)")
  }

  /// The name, or else the first that is free with a number after it.
  func freeAlbumName(like name: String) throws -> String {
    var candidate = name
    var number = 1
    while try records.album(named: candidate) != nil {
      number += 1
      candidate = "\(name) \(number)"
    }
    return candidate
  }

  /// Takes forgotten names out of those of their albums, and deletes the saved searches for those people.
  func forgetInAlbums(_ people: [PersonID]) throws {
    let forgotten = try records.forgottenNames()
    for album in try records.allAlbums() {
      if forgotten.areNamed(inSearch: album.search ?? "", withIDs: people) {
        try delete(album: album.id)
        continue
      }
      let name = forgotten.removed(
        from: album.name, isAboutThem: try records.contents(of: album.id).contains(where: forgotten.show))
      if name != album.name { try rename(album: album.id, to: freeAlbumName(like: name)) }
    }
  }
}
