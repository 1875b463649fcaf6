import Basics

/// A date that depends on today's. A query keeps it in this form, so that a saved search stays current.
package enum RelativeDate: Hashable, Sendable {
  package enum Unit: String, CaseIterable, Sendable { case day, week, weekend, month, year }

  /// Today's day and month, in any year.
  case thisDay
  /// The day, week, weekend, month or year of the calendar that lies this many before the present one.
  case ago(Int, Unit)
  /// This many days, weeks, months or years, up to and including today.
  case past(Int, Unit)
  /// Months in a row, either the last that are over or those of this year. They may be a season.
  case months(Months, isLast: Bool)
  /// A season of the year that lies this many before the present one.
  case season(Season, yearsAgo: Int)

  package enum Months: Hashable, Sendable {
    case month(Int)
    case season(Season)
  }

  /// Nobody has photos from further back, and a larger number could overflow.
  private static let largestCount = 999

  /// Parses words in lower case, such as “last summer” or “3 years ago”.
  init?(_ words: [String]) {
    func unit(_ word: String) -> Unit? { Unit.allCases.first { [$0.rawValue, $0.rawValue + "s"].contains(word) } }
    func count(_ word: String) -> Int? { Int(word).flatMap { (1...Self.largestCount).contains($0) ? $0 : nil } }
    func steps(_ word: String) -> Int? { ["this": 0, "last": 1][word] }
    switch words.count {
    case 1 where words == ["today"]: self = .ago(0, .day)
    case 1 where words == ["yesterday"]: self = .ago(1, .day)
    case _ where words == ["on", "this", "day"] || words == ["this", "day"]: self = .thisDay
    case 2:
      if words[0] == "past", let unit = Unit(rawValue: words[1]), unit != .weekend {
        self = .past(1, unit)
      } else if let steps = steps(words[0]), let unit = Unit(rawValue: words[1]), unit != .day {
        self = .ago(steps, unit)
      } else if let steps = steps(words[0]),
        let months = Season(typed: words[1]).map(Months.season) ?? TypedDate.month(named: words[1]).map(Months.month)
      {
        self = .months(months, isLast: steps == 1)
      } else {
        return nil
      }
    case 3:
      if words[2] == "ago", let count = count(words[0]), let unit = unit(words[1]) {
        self = .ago(count, unit)
      } else if ["last", "past"].contains(words[0]), let count = count(words[1]), let unit = unit(words[2]),
        unit != .weekend
      {
        self = .past(count, unit)
      } else if let season = Season(typed: words[0]), let steps = steps(words[1]), words[2] == "year" {
        self = .season(season, yearsAgo: steps)
      } else {
        return nil
      }
    default: return nil
    }
  }

  /// Whether it is one stretch of time, whatever the photo.
  var isOnePeriod: Bool {
    switch self {
    case .thisDay, .season: false
    case .ago, .past, .months: true
    }
  }

  /// Returns what the words mean on this day.
  /// - Parameter isInSouth: Whether the user lives where summer begins in December.
  package func query(on today: CalendarDay, isInSouth: Bool) -> Query {
    let date = today.start
    let thisMonth = date.year * 12 + date.month - 1
    switch self {
    case .thisDay: return .everyYear(month: date.month, day: date.day)
    case .season(let season, let years): return .season(season, year: date.year - years)
    case .ago(let count, .day): return .taken(today.advanced(by: -count).start.period)
    case .ago(let count, .week), .ago(let count, .weekend):
      let monday = today.monday.advanced(by: -7 * count)
      return .taken((monday.advanced(by: self == .ago(count, .week) ? 0 : 5)...monday.advanced(by: 6)).period)
    case .ago(let count, .month): return .taken(Self.month(thisMonth - count).period)
    case .ago(let count, .year): return .taken(Self.month(thisMonth - 12 * count).cut(to: .year).period)
    case .past(let count, let unit):
      let month = CalendarDay(Self.month(thisMonth - count * (unit == .year ? 12 : 1)))
      let first =
        [.month, .year].contains(unit)
        ? month.advanced(by: date.day - 1) : today.advanced(by: -count * (unit == .day ? 1 : 7))
      return .taken((min(first, today)...today).period)
    case .months(let named, let isLast):
      let months =
        switch named {
        case .month(let month): [month]
        case .season(let season): season.months(inSouth: isInSouth)
        }
      var first = date.year * 12 + months[0] - 1
      if isLast {
        while first + months.count > thisMonth { first -= 12 }
      } else if months[0] == 12 && months.count > 1 && date.month < 12 {
        // The season that spans New Year is this year's in January, and stays so until the next one begins.
        first -= 12
      }
      return .taken(Self.month(first).digits...Self.month(first + months.count - 1).period.upperBound)
    }
  }

  /// Returns the month that is this many after January of the year 0.
  private static func month(_ number: Int) -> LocalTime {
    LocalTime(digits: (number / 12 * 100 + number % 12 + 1) * LocalTime.unit(of: .month))
  }
}
