import Basics
import Catalog
import Model

/// Asks for every trip, the latest first.
package struct TripsRequest: Request {
  package init() {}

  package func reply(from library: PhotoLibrary) async throws -> [Trip] {
    try await library.catalog.read { try $0.trips.all() }
  }
}

/// Asks what each of these trips holds.
package struct TripContentsRequest: Request {
  package let trips: [TripID]

  package init(trips: [TripID]) { self.trips = trips }

  package func reply(from library: PhotoLibrary) async throws -> [TripContents] {
    try await library.catalog.read { try $0.trips.contents(of: trips) }
  }
}

extension PhotoLibrary {
  /// Returns the one trip that an ID or a word of its title stands for.
  package func trip(_ typed: String) async throws -> Trip {
    let trips = try await catalog.read { try $0.trips.matching(typed) }
    guard let first = trips.first else { throw Problem("no trip has “\(typed)”; “likeness trips” lists them") }
    guard trips.count == 1 else {
      throw Problem("several trips have “\(typed)”; give one of these IDs: \(trips.map(\.id.rawValue).listed)")
    }
    return first
  }
}
