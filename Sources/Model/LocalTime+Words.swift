import Basics

extension LocalTime {
  private static let weekdayNames = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"]

  package var monthName: String? { TypedDate.monthNames[safe: month - 1]?.sentenceCased }

  /// The date as in “Sat 6 July 2019”, “July 2019” or “2019”, as far as it is known.
  package var inWords: String {
    let dayName = day > 0 ? "\(Self.weekdayNames[CalendarDay(self).weekday]) \(day)" : nil
    return [dayName, monthName, "\(year)"].compactMap { $0 }.joined(separator: " ")
  }

  /// The date as in “6 Jul 2019”, as far as it is known.
  package var inShortWords: String {
    [day > 0 ? "\(day)" : nil, monthName.map { String($0.prefix(3)) }, "\(year)"].compactMap { $0 }.joined(
      separator: " ")
  }
}
