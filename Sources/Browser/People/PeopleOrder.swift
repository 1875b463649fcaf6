import Model

/// The people in the order in which the user first saw them, so that nothing reshuffles under the cursor.
struct PeopleOrder: Sendable {
  private(set) var people: [Person] = []
  /// Those from this index on are under "Seen once".
  private(set) var frequentCount = 0

  /// Takes the library's order as it is.
  init(_ fresh: [Person] = []) {
    people = fresh
    frequentCount = fresh.firstIndex(where: \.isSeenOnce) ?? fresh.count
  }

  mutating func rename(_ id: PersonID, to name: String) {
    for index in people.indices where people[index].id == id { people[index].name = name }
  }

  /// Everyone keeps their place. Newcomers join the end of their part, and so do those now seen more than once,
  /// except for the one under the cursor.
  mutating func merge(_ fresh: [Person], holding current: PersonID?) {
    let latest = Dictionary(fresh.map { ($0.id, $0) }) { first, _ in first }
    let known = Set(people.map(\.id))
    let newcomers = fresh.filter { !known.contains($0.id) }
    let rare = people[frequentCount...].compactMap { latest[$0.id] }
    func staysRare(_ person: Person) -> Bool { person.photos + person.videos < 2 || person.id == current }
    let frequent =
      people[..<frequentCount].compactMap { latest[$0.id] } + rare.filter { !staysRare($0) }
      + newcomers.filter { !$0.isSeenOnce }
    people = frequent + rare.filter(staysRare) + newcomers.filter(\.isSeenOnce)
    frequentCount = frequent.count
  }
}
