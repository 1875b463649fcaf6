import Basics
import Database
import Metadata
import Model
import Platform

package struct AlbumRecord: Equatable, Sendable {
  /// The query for all albums. It works on both `names.sqlite` and the catalog's copy.
  package static let selection: SQL = "SELECT id, name, search FROM album ORDER BY name COLLATE NOCASE, id"

  package let id: AlbumID
  package let name: String
  /// The saved search in the form that `SavedSearch` stores, or nil for an album with entries.
  package let search: String?
}

extension AlbumRecord {
  package init(_ row: Row) throws { try self.init(id: row["id"], name: row["name"], search: row["search"]) }
}

extension DecisionRecords {
  package func allAlbums() throws -> [AlbumRecord] { try connection.rows(AlbumRecord.selection, AlbumRecord.init) }

  package func album(named name: String) throws -> AlbumRecord? {
    let wanted = ((try? PersonName.cleaned(name)) ?? name).folded
    return try allAlbums().first { $0.name.folded == wanted }
  }

  package func albums(holding content: ContentID) throws -> [AlbumID] {
    try connection.values("SELECT DISTINCT album FROM album_entry WHERE content = \(content)")
  }

  package func contents(of album: AlbumID) throws -> [ContentID] {
    try connection.values("SELECT content FROM album_entry WHERE album = \(album) GROUP BY content ORDER BY min(id)")
  }
}

extension Editor {
  @discardableResult
  package func makeAlbum(named name: String, search: String? = nil) throws -> AlbumID {
    let id = AlbumID("a" + ShortID.random(length: 8))
    try connection.run("INSERT INTO album (id, name, search) VALUES (\(id), \(name), \(search))")
    return id
  }

  package func rename(album: AlbumID, to name: String) throws {
    try connection.run("UPDATE album SET name = \(name) WHERE id = \(album)")
  }

  package func setSearch(_ search: String, of album: AlbumID) throws {
    try connection.run("UPDATE album SET search = \(search) WHERE id = \(album)")
  }

  package func delete(album: AlbumID) throws {
    try connection.run("DELETE FROM album_entry WHERE album = \(album)")
    try connection.run("DELETE FROM album WHERE id = \(album)")
  }

  package func add(_ contents: [ContentID], to album: AlbumID) throws {
    for content in contents where try !records.albums(holding: content).contains(album) {
      try connection.run("INSERT INTO album_entry (album, content) VALUES (\(album), \(content))")
    }
  }

  package func remove(_ contents: [ContentID], from album: AlbumID) throws {
    try connection.run("DELETE FROM album_entry WHERE album = \(album) AND content IN \(list: contents)")
  }

  /// Returns the name if no album has it, and otherwise the name followed by the first free number.
  func freeAlbumName(like name: String) throws -> String {
    var candidate = name
    var number = 1
    while try records.album(named: candidate) != nil {
      number += 1
      candidate = "\(name) \(number)"
    }
    return candidate
  }
}

extension AlbumRecord: DecisionKind {
  struct Entry: Codable, Sendable {
    var name: String
    var search: String?
    var contents: [ContentID]?
  }

  static let section = NamesFile.Section("albums")
  static let copiedTables = [
    CopiedTable(name: "album", columns: ["id", "name", "search"]),
    CopiedTable(name: "album_entry", columns: ["content", "album"]),
  ]

  static func entries(in records: DecisionRecords) throws -> [Entry] {
    try records.allAlbums().map {
      Entry(name: $0.name, search: $0.search, contents: $0.search == nil ? try records.contents(of: $0.id) : nil)
    }
  }

  static func amounts(of entries: [Entry]) -> [NamesFile.Amount] { [.init(entries.count, "album")] }

  static func replaceContents(in entry: inout Entry, using replacement: (ContentID) -> ContentID) {
    entry.contents = entry.contents?.map(replacement)
  }

  static func tidy(_ entries: inout [Entry], in file: NamesFile) throws {
    try tidyEach(&entries) { entry in
      guard entry.search == nil || entry.contents?.isEmpty != false else {
        throw Problem("an album has either a search or contents")
      }
      entry.name = try PersonName.cleaned(entry.name)
    }
  }

  /// Merges albums that have the same name, unless one is a saved search and the other is not.
  static func merge(_ entries: [Entry], into job: inout NamesImport) throws {
    let editor = job.editor
    let forgotten = try job.records.forgottenNames()
    // An old export must not bring back the name of someone who was forgotten.
    for entry in entries where !forgotten.areNamed(inSearch: entry.search ?? "", withIDs: job.forgottenPeople) {
      let name = forgotten.removed(
        from: entry.name, isAboutThem: entry.contents?.contains(where: forgotten.show) == true)
      let search = entry.search.map { SavedSearch.replacing(job.ownIDs, in: $0) }
      let namesake = try job.records.album(named: name)
      let ours = (namesake?.search == nil) == (search == nil) ? namesake : nil
      if let ours, ours.search != search { job.conflicts += 1 }
      let album = try ours?.id ?? editor.makeAlbum(named: editor.freeAlbumName(like: name), search: search)
      try editor.add(entry.contents ?? [], to: album)
    }
  }

  /// Takes the person's name out of the names of their albums, and deletes the saved searches for them.
  static func forget(_ person: ForgottenPerson, with editor: Editor) throws {
    let records = editor.records
    let forgotten = try records.forgottenNames()
    for album in try records.allAlbums() {
      if forgotten.areNamed(inSearch: album.search ?? "", withIDs: person.allIDs) {
        try editor.delete(album: album.id)
        continue
      }
      let name = forgotten.removed(
        from: album.name, isAboutThem: try records.contents(of: album.id).contains(where: forgotten.show))
      if name != album.name { try editor.rename(album: album.id, to: editor.freeAlbumName(like: name)) }
    }
  }

  static func pass(_ bequest: Bequest, with editor: inout Editor) throws {
    for album in try editor.records.albums(holding: bequest.giver) { try editor.add([bequest.heir], to: album) }
  }
}
