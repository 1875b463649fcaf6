/// Photos and videos that the user has put together, or a search that they have saved.
package struct Album: Equatable, Identifiable, Sendable {
  package let id: AlbumID
  package let name: String
  /// With people's names as they are now. Nil for an album that is filled by hand.
  package var search: String?
  package var items = 0
  package var cover: ItemID?
  /// Why its search cannot run.
  package var problem: String?

  package init(id: AlbumID, name: String, search: String?) {
    self.id = id
    self.name = name
    self.search = search
  }

  /// It stands among the albums, but is not stored as one.
  package static let favourites = Album(id: AlbumID("favourites"), name: "Favourites", search: "is:favourite")

  package var isFavourites: Bool { id == Self.favourites.id }
  package var query: Query { isFavourites ? .pick(.favourite) : .album(id, name: name) }
}

/// Albums are given by name, whatever the letter case and accents.
package enum AlbumChange: Equatable, Sendable {
  case make(String)
  /// It makes an album that is not there.
  case add(ItemSet, to: String)
  case remove(ItemSet, from: String)
  case rename(String, to: String)
  /// It takes the place of a saved search of that name.
  case save(search: String, as: String)
  case delete(String)
}
