import Basics

/// Parses dates as people type them. A date whose day and month could be either way round is refused.
package enum TypedDate {
  package static let monthNames = [
    "january", "february", "march", "april", "may", "june", "july", "august", "september", "october", "november",
    "december",
  ]

  /// Returns the number of a month from its name or its usual abbreviation, in lower case.
  static func month(named word: String) -> Int? {
    monthNames.firstIndex { $0 == word || $0.prefix(3) == (word == "sept" ? "sep" : word) }.map { $0 + 1 }
  }

  /// Parses a year, a month, or a day with an optional time. A time zone is ignored, since dates are local.
  package static func time(_ text: String) throws -> LocalTime {
    let mistake = Problem("“\(text.prefix(40))” is not a date such as 2015-06-21 14:30, 2015-06-21, 2015-06 or 2015")
    guard text.count <= 100 else { throw mistake }
    let plain = text.trimmed.lowercased()
    let clock = plain.firstMatch(of: /[ t](\d\d?):(\d\d)(?::(\d\d)(?:\.\d+)?)? ?([ap]m)? ?(?:z|[+-]\d\d:?\d\d)?$/)
    let dayText = String(plain[..<(clock?.range.lowerBound ?? plain.endIndex)])
    guard let day = try yearMonthDay(in: dayText).flatMap(LocalTime.init(parts:)) else { throw mistake }
    guard let clock else { return day }
    let hour = Int(clock.1) ?? 0
    guard clock.4 == nil ? hour < 24 : (1...12).contains(hour),
      let time = LocalTime(
        year: day.year, month: day.month, day: day.day, hour: clock.4.map { hour % 12 + ($0 == "pm" ? 12 : 0) } ?? hour,
        minute: Int(clock.2) ?? 0, second: clock.3.flatMap { Int($0) } ?? 0)
    else { throw mistake }
    return time
  }

  /// Returns the year, followed by the month and the day if they are given.
  static func yearMonthDay(in text: String) throws -> [Int]? {
    let plain = text.lowercased().replacing(/(\d)(?:st|nd|rd|th)\b/) { $0.1 }
    let words = plain.split { !$0.isLetter && !$0.isNumber }.filter { $0 != "of" }
    if words.count == 1, let packed = words[0].wholeMatch(of: /(\d{4})(\d\d)(\d\d)/) {
      return [packed.1, packed.2, packed.3].compactMap { Int($0) }
    }
    let numbers = words.compactMap { Int($0) }
    let months = words.compactMap { word in monthNames.firstIndex { word.count >= 3 && $0.hasPrefix(word) } }
    guard numbers.count + months.count == words.count, months.count <= 1,
      let position = numbers.firstIndex(where: { $0 >= 1000 })
    else { return nil }
    let year = numbers[position]
    let rest = Array(numbers[..<position] + numbers[(position + 1)...])
    if let month = months.first { return [year, month + 1] + rest }
    if position == 0 || rest.count == 1 { return [year] + rest }
    guard position == 2, rest.count == 2 else { return nil }
    // Every country that writes dates with dots puts the day first.
    if plain.contains(".") || rest[0] > 12 || rest[0] == rest[1] { return [year] + rest.reversed() }
    guard rest[1] > 12 else {
      throw Problem("in “\(text)” day and month could be either way round; write the year first, as in 2015-06-21")
    }
    return [year] + rest
  }
}
