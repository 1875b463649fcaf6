import Basics
import Model

/// The part of a names file that is about whole pictures.
extension NamesFile {
  struct PickEntry: Codable, Sendable {
    var content: ContentID
    var rating: Int?
    var favourite: Bool?
    var discarded: Bool?
    var best: Bool?

    var pick: Pick? { favourite == true ? .favourite : discarded == true ? .discarded : nil }
  }

  struct AlbumEntry: Codable, Sendable {
    var name: String
    var search: String?
    var contents: [ContentID]?
  }

  mutating func addAlbums(from records: DecisionRecords) throws {
    let entries = try records.allAlbums().map {
      AlbumEntry(name: $0.name, search: $0.search, contents: $0.search == nil ? try records.contents(of: $0.id) : nil)
    }
    albums = entries.isEmpty ? nil : entries
  }

  mutating func tidyAlbums() throws {
    for (index, entry) in (albums ?? []).enumerated() {
      try Self.naming("albums[\(index)]") {
        guard entry.search == nil || entry.contents?.isEmpty != false else {
          throw Problem("an album has either a search or contents")
        }
        albums?[index].name = try PersonName.cleaned(entry.name)
        albums?[index].contents = entry.contents?.map(\.tidied)
      }
    }
  }

  mutating func addPicks(from records: DecisionRecords) throws {
    let entries = try records.allPicks().map {
      PickEntry(
        content: $0.content, rating: $0.rating, favourite: $0.pick == .favourite ? true : nil,
        discarded: $0.pick == .discarded ? true : nil, best: $0.isBest ? true : nil)
    }
    picks = entries.isEmpty ? nil : entries
    let separations = try records.allSeparations()
    unstacked = separations.isEmpty ? nil : separations
  }

  mutating func tidyPicks() throws {
    unstacked = unstacked?.map { $0.map(\.tidied) }
    for (index, entry) in (picks ?? []).enumerated() {
      picks?[index].content = entry.content.tidied
      try Self.naming("picks[\(index)]") {
        guard PickChange.stars.contains(entry.rating ?? 0) else { throw Problem("a rating is 0 to 5 stars") }
        guard entry.favourite != true || entry.discarded != true else {
          throw Problem("it cannot be both a favourite and discarded")
        }
      }
    }
  }
}
