import Basics

/// A time away from home. Trips are found again whenever the library changes, and only their names are decisions.
package struct Trip: Equatable, Identifiable, Sendable {
  /// What an empty list of trips says.
  package static let definition = "A trip is a night or more away from home, in photos that have a date and a position."

  /// The first day, as in 2019-07-06.
  package let id: TripID
  /// The name that the user gave it, or else where it went.
  package let title: String
  package var isRenamed = false
  /// The times of the first and the last photo that has a position.
  package let span: ClosedRange<LocalTime>
  /// The towns that it went to, in the order of the journey.
  package let towns: [String]

  package init(id: TripID, title: String, span: ClosedRange<LocalTime>, towns: [String]) {
    self.id = id
    self.title = title
    self.span = span
    self.towns = towns
  }

  package var query: Query { .trip(id, title: title) }

  /// The title with the year, which tells two trips to one place apart.
  package var albumName: String {
    title.contains("\(span.lowerBound.year)") ? title : "\(title) \(span.lowerBound.year)"
  }

  /// The days as in “6–14 Jul 2019”, without what the first day shares with the last.
  package var dates: String {
    let (first, last) = (span.lowerBound, span.upperBound)
    if first.cut(to: .day) == last.cut(to: .day) { return last.inShortWords }
    let parts = first.inShortWords.split(separator: " ")
    let differing = first.year != last.year ? 3 : first.month != last.month ? 2 : 1
    return parts.prefix(differing).joined(separator: " ") + "–" + last.inShortWords
  }

  /// The change that keeps the trip's photos and videos as an album, without the discards.
  package func keeping(as name: String) -> AlbumChange {
    var listing = Listing(matching: query)
    listing.leavesOutDiscarded = true
    return .add(.listing(listing), to: name)
  }
}

/// What a trip holds.
package struct TripContents: Equatable, Sendable {
  package let items: Int
  package let cover: ItemID?
  /// The names of those who are seen on it, the most often seen first. Hidden people are left out.
  package let company: [String]

  package init(items: Int, cover: ItemID?, company: [String]) {
    self.items = items
    self.cover = cover
    self.company = company
  }
}
