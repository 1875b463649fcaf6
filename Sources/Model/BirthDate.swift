import Basics

/// When someone was born: a day, or a month or a year where no more is known.
package struct BirthDate: Hashable, Sendable, CustomStringConvertible {
  private enum Precision: Int { case year = 1, month, day }

  /// The first moment that it may have been. Ages are counted from it.
  package let start: LocalTime
  private let precision: Precision

  /// Reads a date as people type it, unless day and month could be either way round.
  package init(_ text: String) throws {
    guard text.count <= 100, let date = try TypedDate.yearMonthDay(in: text).flatMap(Self.init(parts:)) else {
      throw Problem("“\(text.prefix(40))” is not a date such as 2015-06-21, 2015-06 or 2015")
    }
    self = date
  }

  /// Reads what `description` wrote.
  package init?(iso text: String) { self.init(parts: text.split(separator: "-").compactMap { Int($0) }) }

  private init?(parts: [Int]) {
    guard let precision = Precision(rawValue: parts.count),
      let start = LocalTime(year: parts[0], month: parts[safe: 1] ?? 1, day: parts[safe: 2] ?? 1)
    else { return nil }
    self.start = start
    self.precision = precision
  }

  /// Nil for the word “none”, which takes a date away.
  package static func orNone(_ text: String) throws -> BirthDate? {
    text.trimmed.lowercased() == "none" ? nil : try BirthDate(text)
  }

  /// ISO 8601, as far as it is known.
  package var description: String { start.date.split(separator: "-").prefix(precision.rawValue).joined(separator: "-") }

  /// As in “5 months”, “age 3” or “about 3”.
  package func age(at moment: LocalTime) -> String {
    guard moment.period.upperBound >= start.digits else { return "before birth" }
    // A year alone counts from its middle.
    let month = moment.precision == .year ? 7 : moment.month
    let months = max(0, (moment.year - start.year) * 12 + month - start.month - (moment.day < start.day ? 1 : 0))
    if precision == .year || moment.precision == .year { return months < 12 ? "under 1" : "about \(months / 12)" }
    if months >= 24 { return "age \(months / 12)" }
    return months == 0 ? "newborn" : months.counted("month")
  }
}
