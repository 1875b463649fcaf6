import Basics

/// The terms that name a time.
extension QueryTerms {
  /// Parses a period in words, such as “july 2015”, “summer of 2015”, “12 october” or “last week”.
  func period(_ given: [String]) -> Query? {
    var words = given.map { $0.lowercased() }
    // “Last summer's” is a date too. “June's” is not, since it may be a name in a caption.
    if let relative = RelativeDate(words.map { ["'s", "’s"].contains($0.suffix(2)) ? String($0.dropLast(2)) : $0 }) {
      return .relative(relative, isOfAddition: false)
    }
    if words.count == 3 && words[1] == "of" { words.remove(at: 1) }
    guard let year = words.compactMap(Self.year).first else { return Self.dayOfEveryYear(words) }
    if words.count == 2, let season = words.compactMap(Season.init(typed:)).first { return .season(season, year: year) }
    guard words.contains(where: { TypedDate.month(named: $0) != nil }),
      let parts = try? TypedDate.yearMonthDay(in: words.joined(separator: " ")), parts.count == words.count
    else { return nil }
    return LocalTime(parts: parts).map { .taken($0.period) }
  }

  /// Parses a month with an optional day. A month alone must be written out, since “jan” and “mar” are words too.
  private static func dayOfEveryYear(_ words: [String]) -> Query? {
    if words.count == 1 {
      return TypedDate.monthNames.firstIndex(of: words[0]).map { .everyYear(month: $0 + 1, day: nil) }
    }
    let leapYear = 2000
    guard words.count == 2, let month = words.compactMap(TypedDate.month(named:)).first,
      let day = words.compactMap({ $0.wholeMatch(of: /([0-9]{1,2})(?:st|nd|rd|th|\.)?/).flatMap { Int($0.1) } }).first,
      LocalTime(year: leapYear, month: month, day: day) != nil
    else { return nil }
    return .everyYear(month: month, day: day)
  }

  /// Parses a range in words, such as “before 2016”, “since 2016-06” or “2014 to 2016”.
  func span(_ given: [String]) -> Query? {
    let periods = given.map { word in
      LocalTime(parts: word.split(separator: "-", omittingEmptySubsequences: false).map { Int($0) ?? -1 })?.period
    }
    guard given.count > 1, let last = periods[given.count - 1] else { return nil }
    let word = given[given.count - 2].lowercased()
    if given.count == 3 {
      guard let first = periods[0], ["to", "until"].contains(word), first.lowerBound <= last.upperBound else {
        return nil
      }
      return .taken(first.lowerBound...last.upperBound)
    }
    switch word {
    case "since": return .taken(last.lowerBound...Int.max)
    case "until": return .taken(1...last.upperBound)
    case "after": return .taken(last.upperBound + 1...Int.max)
    case "before": return .taken(1...last.lowerBound - 1)
    default: return nil
    }
  }

  /// Parses what follows `added:`, which is a date, a range of dates, or words such as “last week”.
  func added(_ value: QueryToken) throws(QueryError) -> Query {
    guard !value.text.isEmpty else { throw QueryError(reason: "“added:” needs a date after it", offset: value.offset) }
    guard let date = RelativeDate(value.text.hyphenated.split(separator: "-").map(String.init)), date.isOnePeriod else {
      return .added(try dates(value))
    }
    return .relative(date, isOfAddition: true)
  }

  /// Parses a year, a month or a day, or a range of two with `..` between them. Either end of a range may be left out.
  func dates(_ token: QueryToken) throws(QueryError) -> ClosedRange<Int> {
    func period(_ text: Substring, at offset: Int) throws(QueryError) -> ClosedRange<Int> {
      if text.isEmpty { return 1...Int.max }
      let numbers = text.split(omittingEmptySubsequences: false) { "-/".contains($0) }.map { Int($0) ?? -1 }
      guard let date = LocalTime(parts: numbers)
      else {
        throw QueryError(
          reason: "“\(text)” is not a date such as 2019, 2019-06 or 2019-06-21", offset: token.offset + offset)
      }
      return date.period
    }
    let sides = token.bare.split(separator: "..", maxSplits: 1, omittingEmptySubsequences: false)
    let from = try period(sides[0], at: 0)
    let to = try period(sides[sides.count - 1], at: sides.count > 1 ? sides[0].count + 2 : 0)
    guard from.lowerBound <= to.upperBound else {
      throw QueryError(reason: "this range ends before it starts", offset: token.offset)
    }
    return from.lowerBound...to.upperBound
  }

  static func year(_ word: String) -> Int? {
    word.count == 4 ? Int(word).flatMap { LocalTime(parts: [$0])?.year } : nil
  }

}
