import Basics
import Foundation
import Testing

struct CalendarDayTests {
  @Test func everyDayAgreesWithTheSystemsCalendar() throws {
    for number in stride(from: -52000, to: 80000, by: 13) {
      var (seconds, parts) = (number * Seconds.perDay, tm())
      gmtime_r(&seconds, &parts)
      let date = try #require(LocalTime(parts: [parts.tm_year + 1900, parts.tm_mon + 1, parts.tm_mday].map(Int.init)))
      let day = CalendarDay(number: number)
      #expect(day.start == date && CalendarDay(date) == day && (day.weekday + 1) % 7 == parts.tm_wday)
    }
  }
}
