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
    /// Without these, `discarded` holds for every copy.
    var copies: [CopyEntry]?

    var pick: Pick? { favourite == true ? .favourite : discarded == true && copies == nil ? .discarded : nil }

    var fileDiscards: [FileDiscard] {
      (copies ?? []).map {
        FileDiscard(
          content: content, path: BytePath($0.path),
          state: !$0.discarded ? .spared : discarded == true ? .discardedAsPicture : .discarded)
      }
    }
  }

  struct CopyEntry: Codable, Sendable {
    var path: String
    var discarded: Bool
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
    let fileDiscards = Dictionary(grouping: try records.allFileDiscards(), by: \.content).filter {
      $0.value.contains { $0.state != .spared }
    }
    let entries = try Set(records.allPicks().map(\.content) + fileDiscards.keys).sorted().map { content in
      let record = try records.pick(of: content)
      let states = Set(fileDiscards[content, default: []].map(\.state))
      let isDiscarded =
        record.pick == .discarded || states.contains(.discardedAsPicture)
        || (states == [.discarded] && record.pick == nil)
      return PickEntry(
        content: content, rating: record.rating, favourite: record.pick == .favourite ? true : nil,
        discarded: isDiscarded ? true : nil, best: record.isBest ? true : nil,
        copies: fileDiscards[content]?.map { CopyEntry(path: $0.path.description, discarded: $0.state != .spared) })
    }
    picks = entries.isEmpty ? nil : entries
    let separations = try records.allSeparations()
    unstacked = separations.isEmpty ? nil : separations
  }

  mutating func tidyPicks() throws {
    unstacked = unstacked?.map { $0.map(\.tidied) }
    for (index, entry) in (picks ?? []).enumerated() {
      picks?[index].content = entry.content.tidied
      if entry.copies?.isEmpty == true { picks?[index].copies = nil }
      try Self.naming("picks[\(index)]") {
        guard PickChange.stars.contains(entry.rating ?? 0) else { throw Problem("a rating is 0 to 5 stars") }
        guard entry.favourite != true || entry.discarded != true else {
          throw Problem("it cannot be both a favourite and discarded")
        }
      }
    }
  }
}
