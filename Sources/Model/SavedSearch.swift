import Basics

/// Converts a search to and from its stored form. That holds people's IDs instead of their names, so that it survives a
/// renaming or a merge.
package enum SavedSearch {
  /// Replaces names with IDs. A first name that several people share stays as it is.
  package static func stored(_ typed: String, people: [Person]) -> String {
    replacingTerms(in: typed.trimmed) { term in
      guard case .person(let ids) = try? Query.parse(term, people: people), ids.count == 1 else { return nil }
      return ids[0].rawValue
    }
  }

  package static func shown(_ stored: String, names: [PersonID: String]) -> String {
    replacingTerms(in: stored) { names[PersonID($0)].map(Query.written) }
  }

  package static func replacing(_ ids: [PersonID: PersonID], in stored: String) -> String {
    replacingTerms(in: stored) { ids[PersonID($0)]?.rawValue }
  }

  /// Returns every word of a stored search that could be a person's ID.
  package static func possibleIDs(in text: String) -> [PersonID] {
    text.split { !$0.isLetter && !$0.isNumber }.map { PersonID(String($0)) }.unique
  }

  private static func replacingTerms(in text: String, by replacement: (String) -> String?) -> String {
    text.replacing(/(?:["“”][^"“”]*["“”]?|[^\s(),"“”])+/) { replacement(String($0.output)) ?? String($0.output) }
  }
}
