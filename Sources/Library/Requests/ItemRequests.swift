import Basics
import Catalog
import Model

/// Asks for the months, days or folders of a listing, with the number of items in each.
package struct SectionsRequest: Request {
  package let listing: Listing

  package init(listing: Listing) { self.listing = listing }

  package func reply(from library: PhotoLibrary) async throws -> [Listing.Section] {
    try await library.catalog.read { try $0.listing(listing).sections() }
  }
}

/// Asks where the photos of some months or days of a listing were taken.
package struct PeriodPlacesRequest: Request {
  package let listing: Listing
  package let periods: [LocalTime]

  package var pace: Pace { .slow }

  package init(listing: Listing, periods: [LocalTime]) {
    self.listing = listing
    self.periods = periods
  }

  package func reply(from library: PhotoLibrary) async throws -> [LocalTime: [String]] {
    try await library.catalog.read { try $0.listing(listing).places(in: periods) }
  }
}

/// Asks for a cover for each of some months of a listing.
package struct PeriodCoversRequest: Request {
  package let listing: Listing
  package let periods: [LocalTime]

  package init(listing: Listing, periods: [LocalTime]) {
    self.listing = listing
    self.periods = periods
  }

  package func reply(from library: PhotoLibrary) async throws -> [ItemID?] {
    try await library.catalog.read { try $0.listing(listing).covers(of: periods) }
  }
}

/// Asks for the items in one stretch of a listing.
package struct ItemsRequest: Request {
  package let listing: Listing
  package let stretch: Listing.Stretch

  package init(listing: Listing, stretch: Listing.Stretch) {
    self.listing = listing
    self.stretch = stretch
  }

  package func reply(from library: PhotoLibrary) async throws -> [Item] {
    try await library.catalog.read { try $0.listing(listing).items(stretch) }
  }
}

/// Asks for the order of a listing with the best first.
package struct RankingRequest: Request {
  package let listing: Listing
  package var pace: Pace { .slow }

  package init(listing: Listing) { self.listing = listing }

  package func reply(from library: PhotoLibrary) async throws -> Ranking {
    Ranking(try await library.catalog.read { try $0.listing(listing).bestFirst() })
  }
}

/// Asks for the photos of an item's stack, the best first. An item that is in no stack comes alone.
package struct StackRequest: Request {
  package let item: ItemID

  package init(item: ItemID) { self.item = item }

  package func reply(from library: PhotoLibrary) async throws -> [Item] {
    try await library.catalog.read { try $0.stacks.members(ofStackWith: item) }
  }
}

/// Asks for the words that were read in a photo.
package struct PrintRequest: Request {
  package let item: ItemID

  package init(item: ItemID) { self.item = item }

  package func reply(from library: PhotoLibrary) async throws -> PrintedText {
    try await library.catalog.read { try $0.prints.text(of: item) }
  }
}

/// Asks for the details of each file of an item, also of those that are offline.
package struct CopiesRequest: Request {
  package let item: ItemID

  package init(item: ItemID) { self.item = item }

  package func reply(from library: PhotoLibrary) async throws -> [FileDetails] {
    try await library.catalog.read { try $0.details.copies(of: item) }
  }
}
