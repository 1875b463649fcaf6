import Basics
import Catalog
import Decisions
import Model

extension Corrector {
  func changeAlbum(_ change: AlbumChange) async throws -> String {
    switch change {
    case .make(let text):
      let name = try await freeName(text)
      return try await edit("Made the album \(name)") { try $0.makeAlbum(named: name) }
    case .add(let set, let name): return try await add(chosen(set), to: name)
    case .remove(let set, let name): return try await remove(chosen(set), from: existing(name))
    case .rename(let old, let text):
      let album = try await existing(old)
      let name = try await freeName(text, besides: album.id)
      return try await edit("Renamed the album \(album.name) to \(name)") { try $0.rename(album: album.id, to: name) }
    case .save(let search, let name): return try await save(search, as: name)
    case .delete(let name):
      let album = try await existing(name)
      return try await edit("Removed the album \(album.name); its files stay") { try $0.delete(album: album.id) }
    }
  }

  private func add(_ chosen: [ChosenItem], to text: String) async throws -> String {
    let album = try await album(named: text)
    if let album { try Self.requireEntries(in: album) }
    let name = try album?.name ?? PersonName.cleaned(text)
    return try await edit("Added \(chosen.title) to \(album == nil ? "the new album " : "")\(name)") {
      try $0.add(chosen.map(\.content), to: album?.id ?? $0.makeAlbum(named: name))
    }
  }

  private func remove(_ chosen: [ChosenItem], from album: AlbumRecord) async throws -> String {
    try Self.requireEntries(in: album)
    let held = try await stores.decisions.read { records in
      try chosen.filter { try records.albums(holding: $0.content).contains(album.id) }
    }
    guard !held.isEmpty else { throw Problem("the album \(album.name) does not hold \(chosen.title)") }
    return try await edit("Took \(held.title) out of \(album.name)") {
      try $0.remove(held.map(\.content), from: album.id)
    }
  }

  private func save(_ typed: String, as text: String) async throws -> String {
    let search = try await stores.catalog.read { tables in
      guard try tables.queries.parse(typed) != nil else { throw Problem("there is no search to save") }
      return SavedSearch.stored(typed, people: try tables.people.named())
    }
    if let album = try await album(named: text), album.search != nil {
      return try await edit("Changed the search of \(album.name)") { try $0.setSearch(search, of: album.id) }
    }
    let name = try await freeName(text)
    return try await edit("Saved the search as \(name)") { try $0.makeAlbum(named: name, search: search) }
  }

  private static func requireEntries(in album: AlbumRecord) throws {
    guard album.search == nil else { throw Problem("\(album.name) is a saved search, and holds whatever that finds") }
  }

  private func album(named name: String) async throws -> AlbumRecord? {
    try await stores.decisions.read { try $0.album(named: name) }
  }

  private func existing(_ name: String) async throws -> AlbumRecord {
    if let album = try await album(named: name) { return album }
    let names = try await stores.decisions.read { try $0.allAlbums().map(\.name) }
    throw names.isEmpty ? Problem("there are no albums yet") : Problem(unknown: "album", name, among: names)
  }

  private func freeName(_ text: String, besides own: AlbumID? = nil) async throws -> String {
    if let other = try await album(named: text), other.id != own {
      throw Problem("there is an album called \(other.name) already")
    }
    return try PersonName.cleaned(text)
  }
}
