import Model

extension PhotoLibrary {
  /// In order of name. It runs every saved search.
  package func albums() async throws -> [Album] {
    let (records, people) = try await decisions.read { (try $0.allAlbums(), try $0.allPeople()) }
    var names = Dictionary(uniqueKeysWithValues: people.compactMap { person in person.name.map { (person.id, $0) } })
    for person in people {
      if let survivor = person.mergedInto { names[person.id] = names[survivor] }
    }
    var albums: [Album] = []
    for record in records {
      let search = record.search.map { SavedSearch.shown($0, names: names) }
      albums.append(try await counted(Album(id: record.id, name: record.name, search: search)))
    }
    return albums
  }

  package func favourites() async throws -> Album { try await counted(.favourites) }

  /// All but the saved searches.
  package func namesOfFillableAlbums() async throws -> [String] {
    try await decisions.read { try $0.allAlbums().filter { $0.search == nil }.map(\.name) }
  }

  /// A search that cannot run does not hide the other albums.
  private func counted(_ empty: Album) async throws -> Album {
    var album = empty
    do {
      var listing = try await listing(of: album.query)
      listing.isStacked = true
      (album.items, album.cover) = try await catalog.read { [listing] in try $0.listing(listing).countAndCover() }
    } catch let error where album.search != nil && !(error is CancellationError) {
      album.problem = "\(error)"
    }
    return album
  }
}
