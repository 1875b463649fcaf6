/// What the clock showed where a picture was taken. Cameras rarely record the time zone.
package struct LocalTime: Hashable, Comparable, Sendable, CustomStringConvertible {
  /// The decimal digits YYYYMMDDhhmmss, which sort and divide into months without a calendar.
  package let digits: Int

  package init(digits: Int) { self.digits = digits }

  /// Fails for a date that does not exist, or that is older than photography.
  package init?(year: Int, month: Int, day: Int, hour: Int = 0, minute: Int = 0, second: Int = 0) {
    let isLeap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)
    let lengths = [31, isLeap ? 29 : 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]
    guard (1826...2200).contains(year), (1...12).contains(month), (1...lengths[month - 1]).contains(day),
      (0...24).contains(hour), (0...59).contains(minute), (0...60).contains(second)
    else { return nil }
    digits = [month, day, hour % 24, minute, min(second, 59)].reduce(year) { $0 * 100 + $1 }
  }

  /// Reads year, month, day and time in that order, whatever stands between them.
  package init?(parsing text: String) {
    let numbers = text.split { !("0"..."9").contains($0) }.prefix(6).map { Int($0) ?? -1 }
    guard numbers.count >= 3 else { return nil }
    let time = Array(numbers.dropFirst(3)) + [0, 0, 0]
    let year = numbers[0]
    let month = numbers[1]
    let day = numbers[2]
    let exact = LocalTime(year: year, month: month, day: day, hour: time[0], minute: time[1], second: time[2])
    guard let parsed = exact ?? LocalTime(year: year, month: month, day: day) else { return nil }
    self = parsed
  }

  package var year: Int { digits / 10_000_000_000 }
  package var month: Int { digits / 100_000_000 % 100 }
  package var day: Int { digits / 1_000_000 % 100 }

  /// The day as a year with a fraction, near enough for ages. Later days have larger values.
  package var inYears: Double { Double(year) + Double((month - 1) * 31 + day - 1) / 372 }

  /// ISO 8601, without a zone.
  package var description: String { "\(date)T\(clock):\((digits % 100).twoDigits)" }
  package var date: String { "\(year)-\(month.twoDigits)-\(day.twoDigits)" }
  package var clock: String { "\((digits / 10_000 % 100).twoDigits):\((digits / 100 % 100).twoDigits)" }

  package static func < (left: LocalTime, right: LocalTime) -> Bool { left.digits < right.digits }
}
