/// The time on the local clock when a picture was taken. It has no time zone, because cameras rarely record one.
package struct LocalTime: Hashable, Comparable, Sendable, CustomStringConvertible {
  package enum Precision: String, Sendable { case year, month, day, second }

  /// The decimal digits YYYYMMDDhhmmss, which can be sorted and grouped by month without a calendar.
  ///
  /// A month or a day that is not known is 0. Midnight stands for an unknown time of day, as it does in most files.
  package let digits: Int

  /// The first photograph was taken in 1826.
  private static let plausibleYears = 1826...2200

  package init(digits: Int) { self.digits = digits }

  /// Fails for a date that does not exist, or that is older than photography.
  package init?(year: Int, month: Int, day: Int, hour: Int = 0, minute: Int = 0, second: Int = 0) {
    let isLeap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)
    let lengths = [31, isLeap ? 29 : 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]
    guard Self.plausibleYears.contains(year), (1...12).contains(month), (1...lengths[month - 1]).contains(day),
      (0...24).contains(hour), (0...59).contains(minute), (0...60).contains(second)
    else { return nil }
    digits = [month, day, hour % 24, minute, min(second, 59)].reduce(year) { $0 * 100 + $1 }
  }

  /// Makes a date from a year, from a year and a month, or from a year, a month and a day.
  package init?(parts: [Int]) {
    guard (1...3).contains(parts.count),
      let first = LocalTime(year: parts[0], month: parts[safe: 1] ?? 1, day: parts[safe: 2] ?? 1)
    else { return nil }
    self = first.cut(to: [.year, .month, .day][parts.count - 1])
  }

  /// Reads the year, month, day and time in that order, with any separators. Later parts may be missing, and a zero
  /// stands for a part that is not known. A time zone is ignored.
  package init?(parsing text: String) {
    let local = Self.splittingZone(from: text).local
    let runs = local.split { !("0"..."9").contains($0) }.prefix(6)
    let numbers = runs.enumerated().flatMap { Self.unpacked($1, isFirst: $0 == 0) }
    guard let date = LocalTime(parts: Array(numbers.prefix(3).prefix { $0 != 0 })) else { return nil }
    let time = Array(numbers.dropFirst(3)) + [0, 0, 0]
    let exact = LocalTime(
      year: date.year, month: date.month, day: date.day, hour: time[0], minute: time[1], second: time[2])
    self = exact ?? date
  }

  /// Splits a run of digits into numbers. IPTC and the short form of ISO 8601 write no separators.
  private static func unpacked(_ run: Substring, isFirst: Bool) -> [Int] {
    guard isFirst ? [8, 14].contains(run.count) : run.count == 6 else { return [Int(run) ?? -1] }
    let pairs = Array(run.dropFirst(isFirst ? 4 : 0)).chunks(of: 2).compactMap { Int(String($0)) }
    return (isFirst ? [Int(run.prefix(4)) ?? -1] : []) + pairs
  }

  /// Returns the zone offset at the end of a time, such as “+02:00” or “-0800”, in seconds east of Greenwich.
  package static func offset(in text: String) -> Int? { splittingZone(from: text).offset }

  private static func splittingZone(from text: String) -> (local: Substring, offset: Int?) {
    guard let sign = text.lastIndex(where: { $0 == "+" || $0 == "-" }) else { return (text[...], nil) }
    let digits = text[sign...].dropFirst().filter { $0 != ":" }
    let followsClock = sign == text.startIndex || text[..<sign].contains { $0 == ":" || $0 == "T" }
    guard followsClock, digits.count == 4, let number = Int(digits), number <= 1400 else { return (text[...], nil) }
    return (text[..<sign], (number / 100 * 3600 + number % 100 * 60) * (text[sign] == "-" ? -1 : 1))
  }

  package var year: Int { digits / 10_000_000_000 }
  package var month: Int { digits / 100_000_000 % 100 }
  package var day: Int { digits / 1_000_000 % 100 }

  package var precision: Precision { month == 0 ? .year : day == 0 ? .month : digits % 1_000_000 == 0 ? .day : .second }

  package func cut(to precision: Precision) -> LocalTime {
    LocalTime(digits: digits / Self.unit(of: precision) * Self.unit(of: precision))
  }

  /// The range of `digits` that this year, month, day or second covers.
  package var period: ClosedRange<Int> { digits...digits + Self.unit(of: precision) - 1 }

  /// The amount by which `digits` grows with one year, month, day or second.
  package static func unit(of precision: Precision) -> Int {
    switch precision {
    case .year: 10_000_000_000
    case .month: 100_000_000
    case .day: 1_000_000
    case .second: 1
    }
  }

  /// The earliest time that this date can stand for. An unknown month or day becomes the first.
  package var start: LocalTime {
    LocalTime(digits: digits + (month == 0 ? Self.unit(of: .month) : 0) + (day == 0 ? Self.unit(of: .day) : 0))
  }

  /// The date as a year with a fraction, which is exact enough for ages. Later days always have larger values.
  package var inYears: Double { Double(year) + Double((start.month - 1) * 31 + start.day - 1) / 372 }

  /// The `start` in ISO 8601, without a zone.
  package var description: String { "\(start.date)T\(clock):\((digits % 100).twoDigits)" }
  /// The date in ISO 8601, without the parts that are not known.
  package var date: String { (["\(year)"] + [month, day].prefix { $0 != 0 }.map(\.twoDigits)).joined(separator: "-") }
  /// ISO 8601 without a zone. It ends after the year, the month or the day where no more is known.
  package var asFarAsKnown: String { precision == .second ? description : date }
  package var clock: String { "\((digits / 10_000 % 100).twoDigits):\((digits / 100 % 100).twoDigits)" }
  /// The date for people to read, with the time of day only if that is known.
  package var dateAndClock: String { precision == .second ? "\(date) \(clock)" : date }

  package static func < (left: LocalTime, right: LocalTime) -> Bool { left.digits < right.digits }
}
