import Basics

/// What the user does to the dates of photos and videos.
package enum DateChange: Equatable, Sendable {
  case set(LocalTime)
  case shift(DateShift)
  /// Goes back to the dates that the files themselves give.
  case reset

  /// Parses a date, or the word “none”.
  package init(date text: String) throws {
    self = text.trimmed.lowercased() == "none" ? .reset : .set(try TypedDate.time(text))
  }

  /// Parses a date, the word “none”, or a shift, which starts with its sign.
  package init(dateOrShift text: String) throws {
    self = text.trimmed.first.map(DateShift.signs.contains) == true ? .shift(try DateShift(text)) : try Self(date: text)
  }
}

/// A signed length of time. Months are counted separately from seconds, since their lengths differ.
package struct DateShift: Equatable, Sendable, CustomStringConvertible {
  fileprivate static let signs = "+-−–"
  private static let units: [(names: [String], months: Int, seconds: Int)] = [
    (["y", "yr", "year"], 12, 0), (["mo", "month"], 1, 0), (["w", "wk", "week"], 0, 7 * 86400),
    (["d", "day"], 0, 86400),
    (["h", "hr", "hour"], 0, 3600), (["m", "min", "minute"], 0, 60), (["s", "sec", "second"], 0, 1),
  ]

  package private(set) var months = 0
  package private(set) var seconds = 0
  /// The shift as it was typed.
  package let description: String

  /// Parses a shift such as +1h, -2d, +1y2mo, “-3 hours 30 min” or +01:30.
  package init(_ text: String) throws {
    let mistake = Problem("“\(text.prefix(40))” is not a shift such as +1h, -30m, +2d, -1y6mo or +01:30")
    description = text.trimmed
    guard description.count <= 100 else { throw mistake }
    var rest = description.lowercased().filter { !$0.isWhitespace && $0 != "," }[...]
    let isBackward = rest.first.map(Self.signs.dropFirst().contains) == true
    if rest.first.map(Self.signs.contains) == true { rest.removeFirst() }
    if let clock = rest.wholeMatch(of: /([0-9]{1,4}):([0-5][0-9])(?::([0-5][0-9]))?/) {
      rest = "\(clock.1)h\(clock.2)m\(clock.3 ?? "0")s"
    }
    repeat {
      guard let part = rest.prefixMatch(of: /([0-9]{1,10}(?:\.[0-9]+)?)([a-z]+)/), let count = Double(part.1),
        let unit = Self.units.first(where: { $0.names.contains { [$0, $0 + "s"].contains(String(part.2)) } }),
        part.2 != "ms", (count * Double(unit.months)).rounded() == count * Double(unit.months)
      else { throw mistake }
      let signed = isBackward ? -count : count
      months += Int(signed * Double(unit.months))
      seconds += Int((signed * Double(unit.seconds)).rounded())
      rest = rest[part.range.upperBound...]
    } while !rest.isEmpty
  }
}
