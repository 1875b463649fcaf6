import Basics
import Database

/// Parts of a date that is stored as the digits of a `LocalTime`.
extension SQL {
  static func year(of date: SQL) -> SQL { leadingDigits(of: date, through: .year) }

  /// Gives a number of the form YYYYMM.
  static func yearAndMonth(of date: SQL) -> SQL { leadingDigits(of: date, through: .month) }

  /// Gives a number of the form YYYYMMDD.
  static func calendarDay(of date: SQL) -> SQL { leadingDigits(of: date, through: .day) }

  /// Gives a number of the form YYYYMMDDhh.
  static func calendarHour(of date: SQL) -> SQL { "(\(sql: date) / \(LocalTime.unit(of: .day) / 100))" }

  /// Gives 1 to 12, or 0 where only the year is known.
  static func month(of date: SQL) -> SQL { "(\(sql: yearAndMonth(of: date)) % 100)" }

  static func namesDay(_ date: SQL) -> SQL { "(\(sql: calendarDay(of: date)) % 100 <> 0)" }

  static func hasTimeOfDay(_ date: SQL) -> SQL { "(\(sql: date) % \(LocalTime.unit(of: .day)) <> 0)" }

  private static func leadingDigits(of date: SQL, through precision: LocalTime.Precision) -> SQL {
    "(\(sql: date) / \(LocalTime.unit(of: precision)))"
  }
}
