/// Photos and videos that the user has put together, or a search that they have saved.
package struct Album: Equatable, Identifiable, Sendable {
  package let id: AlbumID
  package let name: String
  /// The saved search, with people's current names. It is nil for an album that is filled by hand.
  package var search: String?
  package var items = 0
  package var cover: ItemID?
  /// Why the saved search cannot run, or nil if it can.
  package var problem: String?

  package init(id: AlbumID, name: String, search: String?) {
    self.id = id
    self.name = name
    self.search = search
  }

  /// The favourites, which are listed among the albums but not stored as one.
  package static let favourites = Album(id: AlbumID("favourites"), name: "Favourites", search: "is:favourite")

  package var isFavourites: Bool { id == Self.favourites.id }
  package var query: Query { isFavourites ? .pick(.favourite) : .album(id, name: name) }
}

/// A change to an album. Albums are given by name, ignoring letter case and accents.
package enum AlbumChange: Equatable, Sendable {
  case make(String)
  /// Adds items to an album, and creates the album if it does not exist.
  case add(ItemSet, to: String)
  case remove(ItemSet, from: String)
  case rename(String, to: String)
  /// Saves a search, replacing any saved search of that name.
  case save(search: String, as: String)
  case delete(String)
}
