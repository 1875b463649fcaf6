import Basics

/// Reads dates as people type them, unless day and month could be either way round.
package enum TypedDate {
  package static let monthNames = [
    "january", "february", "march", "april", "may", "june", "july", "august", "september", "october", "november",
    "december",
  ]

  /// The year, and the month and the day as far as they are given.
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
    // Dots are written with the day first wherever they are written at all.
    if plain.contains(".") || rest[0] > 12 || rest[0] == rest[1] { return [year] + rest.reversed() }
    guard rest[1] > 12 else {
      throw Problem("in “\(text)” day and month could be either way round; write the year first, as in 2015-06-21")
    }
    return [year] + rest
  }
}
