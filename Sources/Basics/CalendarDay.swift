/// A day of the Gregorian calendar, on which one can do arithmetic.
package struct CalendarDay: Hashable, Strideable, Sendable {
  /// The days in 400 years, after which the calendar repeats.
  private static let daysPerEra = 146_097
  /// The days from 1 March of the year 0 to 1 January 1970.
  private static let epoch = 719_468

  /// The number of days since 1 January 1970.
  package let number: Int

  package init(number: Int) { self.number = number }

  /// Takes the day on which this time starts.
  package init(_ time: LocalTime) {
    // Counting years from March puts the leap day last, and the lengths of the months then follow a line.
    let start = time.start
    let year = start.year - (start.month <= 2 ? 1 : 0)
    let dayOfYear = (153 * ((start.month + 9) % 12) + 2) / 5 + start.day - 1
    number = year * 365 + year / 4 - year / 100 + year / 400 + dayOfYear - Self.epoch
  }

  /// The midnight with which the day starts.
  package var start: LocalTime {
    let (era, dayOfEra) = (number + Self.epoch).quotientAndRemainder(dividingBy: Self.daysPerEra)
    let yearOfEra = (dayOfEra - dayOfEra / 1460 + dayOfEra / 36524 - dayOfEra / (Self.daysPerEra - 1)) / 365
    let dayOfYear = dayOfEra - (yearOfEra * 365 + yearOfEra / 4 - yearOfEra / 100)
    let monthsAfterMarch = (5 * dayOfYear + 2) / 153
    let month = (monthsAfterMarch + 2) % 12 + 1
    let year = era * 400 + yearOfEra + (month <= 2 ? 1 : 0)
    let day = dayOfYear - (153 * monthsAfterMarch + 2) / 5 + 1
    return LocalTime(digits: ((year * 100 + month) * 100 + day) * LocalTime.unit(of: .day))
  }

  /// The day of the week, from 0 for Monday to 6 for Sunday. 1970 began on a Thursday.
  package var weekday: Int { ((number + 3) % 7 + 7) % 7 }

  package var isInWeekend: Bool { weekday >= 5 }

  package var monday: CalendarDay { advanced(by: -weekday) }

  package func advanced(by days: Int) -> CalendarDay { CalendarDay(number: number + days) }

  package func distance(to other: CalendarDay) -> Int { other.number - number }
}

extension ClosedRange<CalendarDay> {
  /// The range of `LocalTime.digits` that these days cover.
  package var period: ClosedRange<Int> { lowerBound.start.digits...upperBound.start.period.upperBound }
}
