import Model

/// The people in the order in which the user first saw them, so that nothing reshuffles under the cursor.
struct PeopleOrder: Sendable {
  private(set) var people: [Person] = []
  /// The people in the order that the library last gave.
  private(set) var byImportance: [Person] = []

  /// Takes the library's order as it is.
  init(_ fresh: [Person] = []) {
    people = fresh
    byImportance = fresh
  }

  mutating func rename(_ id: PersonID, to name: String) {
    for index in people.indices where people[index].id == id { people[index].name = name }
  }

  /// Updates the people. Everyone keeps their position, and newcomers are added at the end. Returns whether there were
  /// any.
  mutating func merge(_ fresh: [Person]) -> Bool {
    let known = Set(people.map(\.id))
    let newcomers = fresh.filter { !known.contains($0.id) }
    people = PeopleOrder(fresh).latest(of: people) + newcomers
    byImportance = fresh
    return !newcomers.isEmpty
  }

  /// Returns the current state of these people, without those who are no longer listed.
  func latest(of earlier: [Person]) -> [Person] {
    let current = Dictionary(people.map { ($0.id, $0) }) { first, _ in first }
    return earlier.compactMap { current[$0.id] }
  }
}
