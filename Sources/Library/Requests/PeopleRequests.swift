import Catalog
import Model

/// Asks for the first people of a circle, in the order in which they are shown.
package struct PeopleRequest: Request {
  package let circle: PeopleList.Circle
  package let limit: Int

  package init(circle: PeopleList.Circle, limit: Int) {
    self.circle = circle
    self.limit = limit
  }

  package func reply(from library: PhotoLibrary) async throws -> PeopleList {
    try await library.catalog.read { try $0.people.page(of: circle, limit: limit) }
  }
}

/// Asks for one person, and follows merges. The reply is nil for a person without faces.
package struct PersonRequest: Request {
  package let person: PersonID

  package init(person: PersonID) { self.person = person }

  package func reply(from library: PhotoLibrary) async throws -> Person? {
    try await library.catalog.read { try $0.people.person(person) }
  }
}

/// Asks for everyone who has a name.
package struct NamesRequest: Request {
  package init() {}

  package func reply(from library: PhotoLibrary) async throws -> [Person] {
    try await library.catalog.read { try $0.people.named() }
  }
}

/// Asks in which years a person is seen, and with whom.
package struct ProfileRequest: Request {
  package let person: PersonID

  package init(person: PersonID) { self.person = person }

  package func reply(from library: PhotoLibrary) async throws -> Profile {
    try await library.catalog.read { try $0.people.profile(of: person) }
  }
}

/// Asks for a part of a list of faces.
package struct FacesRequest: Request {
  package let list: FaceList
  package let range: Range<Int>

  package init(list: FaceList, range: Range<Int>) {
    self.list = list
    self.range = range
  }

  package func reply(from library: PhotoLibrary) async throws -> Window<Face> {
    let catalog = library.catalog
    let ids: [FaceID]
    switch list {
    case .newestFirst(let person): return try await catalog.read { try $0.faces.window(of: person, range: range) }
    case .leastCertainFirst(let person): ids = try await library.reviewer.leastCertainFirst(person)
    case .growingUp(let person): ids = try await catalog.read { try $0.faces.yearly(of: person) }
    case .these(let chosen): ids = chosen
    case .suppressed: ids = try await library.suppressedFaces().map(\.id)
    }
    let wanted = Array(ids[range.clamped(to: ids.indices)])
    return Window(
      total: ids.count, start: range.lowerBound, elements: try await catalog.read { try $0.faces.shown(wanted) })
  }
}

/// Asks for the faces of one photo, or the stays of one video.
package struct FacesInItemRequest: Request {
  package let item: ItemID

  package init(item: ItemID) { self.item = item }

  package func reply(from library: PhotoLibrary) async throws -> [Face] {
    try await library.catalog.read { try $0.faces.shown(in: item) }
  }
}

/// Asks how a person could be split. The first part stays the person. If it is the only part, they look like one person.
package struct SplitRequest: Request {
  package let person: PersonID
  package var pace: Pace { .slow }

  package init(person: PersonID) { self.person = person }

  package func reply(from library: PhotoLibrary) async throws -> [[FaceID]] {
    try await library.reviewer.split(person)
  }
}

/// Asks for a sheet. The reply is nil if there is nothing to ask.
package struct SheetRequest: Request {
  package enum Choice: Hashable, Sendable {
    case about(Sheet.Topic)
    /// The sheet of Review that has the most to gain.
    case next(without: Set<Sheet.Topic>)
  }

  package let choice: Choice
  package var pace: Pace { .slow }

  package init(_ choice: Choice) { self.choice = choice }

  package func reply(from library: PhotoLibrary) async throws -> Sheet? {
    switch choice {
    case .about(let topic): try await library.sheetMaker.sheet(about: topic)
    case .next(let skipped): try await library.sheetMaker.nextSheet(without: skipped)
    }
  }
}
