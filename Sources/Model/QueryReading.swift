import Basics

/// Explains how a query was understood, and what might help if it finds nothing.
package struct QueryReading: Equatable, Sendable {
  /// A summary of the query, such as “person Anna · place Rome · summer 2015”.
  package let line: String
  /// A sentence for each word that nothing in the library has.
  package let warnings: [String]
  package let advice: String
  /// Whether the query's results need `SceneMatches`.
  package let needsScenes: Bool
  /// The bare words that were found in the print of pictures.
  package let printedWords: [String]
  /// How much has been analyzed for the query's description, or else for its `text:`. It is nil if the query has
  /// neither, or if that analysis is off.
  package let coverage: Coverage?

  /// - Parameter query: The query. If search by description is on, its unknown words are already descriptions.
  /// - Parameter people: The people who have a name.
  /// - Parameter vocabulary: The words to suggest instead of a misspelled one.
  /// - Parameter matches: For each word that was typed, the fields that have it anywhere in the library.
  /// - Parameter coverage: Nil while search by description is off.
  /// - Parameter textCoverage: Nil while the words in pictures are not read.
  package init(
    _ query: Query, people: [Person], vocabulary: Vocabulary, matches: [WordSearch: [WordSearch.Field]],
    coverage: Coverage? = nil, textCoverage: Coverage? = nil
  ) {
    let titles = Dictionary(people.map { ($0.id, $0.title) }) { first, _ in first }
    line = Self.phrase(for: query, isNested: false, titles: titles, matches: matches)
    needsScenes = !query.sceneSearches.isEmpty
    self.coverage = needsScenes ? coverage : query.wordSearches.contains { $0.field == .text } ? textCoverage : nil
    printedWords =
      query.printSearches.filter { $0.field == nil && matches[$0]?.contains(.text) == true }.map(\.typed).unique
    let names = people.compactMap(\.name)
    let unknown = query.wordSearches.unique.filter { matches[$0]?.isEmpty != false }
    warnings =
      unknown.map {
        Self.lack(of: $0, readsText: textCoverage != nil)
          + Self.suggestion(for: $0, names: names, vocabulary: vocabulary)
      }.unique
    let awaitsScenes = coverage?.done == 0 && !query.wantedSceneSearches.isEmpty
    let general =
      switch query {
      case _ where awaitsScenes: "No picture has been looked at yet, so none can be found this way."
      case .all: "Nothing has all of these. Leave one out, or put “or” between them."
      case .taken, .season, .everyYear: "Nothing is dated then. Files without a date of their own are under is:undated."
      case .scene(.about(let text)): "No picture seems to show “\(text)”. Other words may find it."
      case .scene: "No picture is much like that one."
      case .new: "No scan has brought anything that is still here."
      case .added: "Nothing came into the library then."
      case .album: "This album is empty."
      case .unnamed: "Every prominent face has a name."
      case .blurred: "No photo that was analyzed is blurred."
      case .duplicate: "No file has another copy."
      case .screenshot: "Nothing looks like a screenshot."
      case .pick(.favourite): "There are no favourites yet."
      case .pick(.discarded): "Nothing is discarded."
      case .visibility(let visibility): "Nothing was \(visibility) in another program."
      case .folder(let text): "No folder with photos has “\(text)” in its name."
      default: "Nothing in the library is like that. Try a name, a place, a keyword or a year."
      }
    // A word that was read as a description could also be a misspelled name.
    let described = matches.filter { $1.isEmpty && $0.field == nil }.keys.sorted(on: \.typed)
    let suggestion =
      described.count == 1 ? Self.suggestion(for: described[0], names: names, vocabulary: vocabulary) : ""
    let mayBeShown = coverage == nil && suggestion.isEmpty && unknown.contains { $0.field == nil }
    let hint = mayBeShown ? ["Search by description would look for it in the pictures. " + SceneSearch.off.remedy] : []
    let meansTrip = unknown.contains { ["trip", "trips", "vacation"].contains($0.typed.lowercased()) }
    let toTrips = meansTrip ? ["The trips are listed under Places, and trip:portugal finds one by its name."] : []
    advice = warnings.isEmpty ? general + suggestion : (toTrips + warnings + hint).joined(separator: " ")
  }

  private static func lack(of search: WordSearch, readsText: Bool) -> String {
    switch search.field {
    case .text where readsText: "“\(search.typed)” was not read in any picture."
    case .text: "The words in pictures are not being read. " + TextNotice.howToTurnOn
    case let field?: "No \(field.rawValue) has “\(search.typed)”."
    case nil:
      "Nobody is called “\(search.typed)”, and no place, album, keyword, caption, \(readsText ? "print, " : "")folder or file name has it."
    }
  }

  /// Returns “ Did you mean …?”, with a leading space, or an empty string if no word is close.
  private static func suggestion(for search: WordSearch, names: [String], vocabulary: Vocabulary) -> String {
    let entries = vocabulary.entries.filter { search.field == nil || $0.field == search.field }.map(\.text)
    let nameWords = search.field == nil ? names.flatMap { $0.split(separator: " ").map(String.init) } : []
    let typed = search.typed.folded
    let candidates = (nameWords + entries).filter { abs($0.count - typed.count) <= 2 }
    let near = candidates.map(\.folded).closest(to: typed).flatMap { word in candidates.first { $0.folded == word } }
    return near.map { " Did you mean “\($0)”?" } ?? ""
  }

  private static func phrase(
    for query: Query, isNested: Bool, titles: [PersonID: String], matches: [WordSearch: [WordSearch.Field]]
  ) -> String {
    func joined(_ parts: [Query], by separator: String) -> String {
      let text = parts.map { phrase(for: $0, isNested: true, titles: titles, matches: matches) }.unique
      return isNested && text.count > 1 ? "(\(text.joined(separator: separator)))" : text.joined(separator: separator)
    }
    switch query {
    case .all(let parts): return joined(parts.flatMap(\.conjuncts), by: " · ")
    case .any(let parts): return joined(parts, by: " or ")
    case .not(let inner): return "not " + joined([inner], by: "")
    case .person(let ids): return "person " + ids.map { titles[$0] ?? "\($0)" }.unique.joined(separator: "/")
    case .nobodyBut: return "nobody else"
    case .taken(let range): return "taken " + phrase(forDates: range)
    case .age(let years, _): return "age " + phrase(for: years, upTo: 999)
    case .kind(let kind): return "\(kind.rawValue)s"
    case .folder(let text): return "folder “\(text)”"
    case .rating(let stars): return "rating " + phrase(for: stars, upTo: 5)
    case .pick(let pick): return pick == .favourite ? "favourites" : "discarded"
    case .size(let bytes):
      let (from, to) = (bytes.lowerBound.asByteSize, bytes.upperBound.asByteSize)
      return "size "
        + (bytes.upperBound == .max ? "\(from) or more" : bytes.lowerBound == 0 ? "up to \(to)" : "\(from) to \(to)")
    case .visibility(let visibility): return "\(visibility)"
    case .duplicate: return "with another copy"
    case .unnamed: return "with a face that has no name"
    case .blurred: return "blurred"
    case .screenshot: return "screenshots"
    case .undated: return "without a date of its own"
    case .season(let season, let year): return "\(season.rawValue) \(year)"
    case .everyYear(let month, let day):
      return "taken " + (day.map { "on \($0) " } ?? "in ") + TypedDate.monthNames[month - 1].sentenceCased
        + " of any year"
    case .relative: return "a date that depends on today"
    case .new: return "new"
    case .added(let range): return "added " + phrase(forDates: range)
    case .area(let area): return area.description
    case .scene(let search): return search.phrase
    case .trip(_, let title): return "trip “\(title)”"
    case .items(_, let title), .cells(_, let title): return title
    case .hiddenPerson: return "with a hidden person"
    case .album(_, let name): return "album “\(name)”"
    case .words(let search):
      let fields = (matches[search] ?? []).map(\.rawValue).joined(separator: "/")
      return "\(fields.isEmpty ? "unknown " + (search.field?.rawValue ?? "word") : fields) “\(search.typed)”"
    }
  }

  private static func phrase(for range: ClosedRange<Int>, upTo most: Int) -> String {
    if range.count == 1 { return "\(range.lowerBound)" }
    return "\(range.lowerBound) " + (range.upperBound == most ? "or more" : "to \(range.upperBound)")
  }

  private static func phrase(forDates range: ClosedRange<Int>) -> String {
    let first = LocalTime(digits: range.lowerBound)
    if range.upperBound == .max {
      if first.year == 0 { return "at any time" }
      // “After 2015-12” starts at month 13, which is not a date.
      let exists = LocalTime(parsing: first.date) != nil
      return exists ? "since \(first.date)" : "after \(period(endingAt: range.lowerBound - 1).date)"
    }
    let last = period(endingAt: range.upperBound)
    guard first.year == 0 else { return first == last ? first.date : "\(first.date) to \(last.date)" }
    let exists = last.period.upperBound == range.upperBound
    return exists ? "until \(last.date)" : "before \(LocalTime(digits: range.upperBound + 1).date)"
  }

  /// Returns the year, month or day that ends at these digits. The end of a period has nines where its start has zeros.
  private static func period(endingAt digits: Int) -> LocalTime {
    let end = LocalTime(digits: digits)
    return end.cut(to: end.month == 99 ? .year : end.day == 99 ? .month : .day)
  }
}

extension Query {
  fileprivate var conjuncts: [Query] {
    guard case .all(let parts) = self else { return [self] }
    return parts.flatMap(\.conjuncts)
  }
}
