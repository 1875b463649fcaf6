import Basics

/// Works out whose age each `age:` in a query means. It is that of the nearest name before it, or else of the first
/// name after it.
struct AgeBinding {
  /// The names that an age refers to. Each inner list holds the people whom one name may stand for.
  private typealias Subject = [[PersonID]]

  private let people: [PersonID: Person]

  init(people: [Person]) { self.people = Dictionary(people.map { ($0.id, $0) }) { first, _ in first } }

  /// Returns the query with each age bound to its people. Throws if one of them has no birth date.
  func bound(_ query: Query) throws(Problem) -> Query { try bound(query, to: []) }

  private func bound(_ query: Query, to outer: Subject) throws(Problem) -> Query {
    switch query {
    case .age(let years, _): .age(years, of: try dated(outer))
    case .not(let inner): .not(try bound(inner, to: outer))
    case .any(let parts): .any(try bound(parts, startingWith: outer))
    case .all(let parts): .all(try bound(parts, startingWith: parts.lazy.map(subject).first { !$0.isEmpty } ?? outer))
    default: query
    }
  }

  private func bound(_ parts: [Query], startingWith first: Subject) throws(Problem) -> [Query] {
    var current = first
    var result: [Query] = []
    for part in parts {
      current = following(current, subject(of: part))
      result.append(try bound(part, to: current))
    }
    return result
  }

  private func subject(of query: Query) -> Subject {
    switch query {
    case .person(let ids): [ids]
    case .any(let parts): parts.flatMap(subject)
    case .all(let parts): parts.map(subject).reduce([], following)
    default: []
    }
  }

  /// Returns the subject that holds after `later`. A first and a last name side by side mean the person who has both.
  private func following(_ earlier: Subject, _ later: Subject) -> Subject {
    guard earlier.count == 1, later.count == 1 else { return later.isEmpty ? earlier : later }
    let common = later[0].filter(earlier[0].contains)
    return common.isEmpty ? later : [common]
  }

  private func dated(_ subject: Subject) throws(Problem) -> [PersonID] {
    func hasDate(_ id: PersonID) -> Bool { people[id]?.born != nil }
    if subject.isEmpty && !people.keys.contains(where: hasDate) { throw Problem("nobody has a birth date yet") }
    if let undated = subject.first(where: { !$0.contains(where: hasDate) })?.first {
      throw Problem("\(people[undated]?.title ?? "that person") has no birth date yet")
    }
    return subject.joined().filter(hasDate)
  }
}
