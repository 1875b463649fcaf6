import Basics

/// When someone was born: a day, or only a month or a year if no more is known.
package struct BirthDate: Hashable, Sendable, CustomStringConvertible {
  private enum Precision: Int { case year = 1, month, day }

  /// The earliest day that the date can stand for. Ages are counted from it.
  package let start: LocalTime
  private let precision: Precision

  /// Parses a date as people type it. Throws if the day and the month could be either way round.
  package init(_ text: String) throws {
    guard text.count <= 100, let date = try TypedDate.yearMonthDay(in: text).flatMap(Self.init(parts:)) else {
      throw Problem("“\(text.prefix(40))” is not a date such as 2015-06-21, 2015-06 or 2015")
    }
    self = date
  }

  /// Parses the form that `description` writes.
  package init?(iso text: String) { self.init(parts: text.split(separator: "-").compactMap { Int($0) }) }

  private init?(parts: [Int]) {
    guard let precision = Precision(rawValue: parts.count),
      let start = LocalTime(year: parts[0], month: parts[safe: 1] ?? 1, day: parts[safe: 2] ?? 1)
    else { return nil }
    self.start = start
    self.precision = precision
  }

  /// Parses a date, or returns nil for the word “none”, with which the user removes one.
  package static func orNone(_ text: String) throws -> BirthDate? {
    text.trimmed.lowercased() == "none" ? nil : try BirthDate(text)
  }

  /// The date in ISO 8601, without the parts that are not known.
  package var description: String { start.date.split(separator: "-").prefix(precision.rawValue).joined(separator: "-") }

  /// Returns the age at a given time in words, such as “5 months”, “age 3” or “about 3”.
  package func age(at time: LocalTime) -> String {
    guard time.period.upperBound >= start.digits else { return "before birth" }
    // If only the year is known, the age is counted to the middle of it.
    let month = time.precision == .year ? 7 : time.month
    let months = max(0, (time.year - start.year) * 12 + month - start.month - (time.day < start.day ? 1 : 0))
    if precision == .year || time.precision == .year { return months < 12 ? "under 1" : "about \(months / 12)" }
    if months >= 24 { return "age \(months / 12)" }
    return months == 0 ? "newborn" : months.counted("month")
  }
}
