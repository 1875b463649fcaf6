import Basics
import Model
import Testing

struct TimeWordTests {
  func reading(_ text: String, on today: String = "2026-10-14", inSouth: Bool = false, people: [Person] = []) throws
    -> String
  {
    var query = try #require(try Query.parse(text, people: people))
    if case .relative(let date, _) = query {
      query = date.query(on: CalendarDay(try #require(LocalTime(parsing: today))), isInSouth: inSouth)
    }
    return QueryReading(query, people: people, vocabulary: Vocabulary(), matches: [:]).line
  }

  /// The 14th of October 2026 is a Wednesday.
  @Test(arguments: [
    ("today", "2026-10-14"), ("Yesterday", "2026-10-13"), ("this week", "2026-10-12 to 2026-10-18"),
    ("last week", "2026-10-05 to 2026-10-11"), ("last weekend", "2026-10-10 to 2026-10-11"), ("this month", "2026-10"),
    ("last month", "2026-09"), ("this year", "2026"), ("last year", "2025"), ("3 years ago", "2023"),
    ("2 days ago", "2026-10-12"), ("past week", "2026-10-07 to 2026-10-14"),
    ("last 3 months", "2026-07-14 to 2026-10-14"),
    ("last summer", "2026-06 to 2026-08"), ("last autumn", "2025-09 to 2025-11"), ("this fall", "2026-09 to 2026-11"),
    ("last winter", "2025-12 to 2026-02"), ("last october", "2025-10"), ("last sept", "2026-09"),
    ("on this day", "on 14 October of any year"), ("december", "in December of any year"),
    ("12 october", "on 12 October of any year"), ("Oct 12th", "on 12 October of any year"),
    ("29th of february", "on 29 February of any year"), ("12 october 2015", "2015-10-12"),
    ("last summer's", "2026-06 to 2026-08"), ("Yesterday’s", "2026-10-13"),
  ])
  func theWordsThatPeopleUse(text: String, meaning: String) throws { #expect(try reading(text) == "taken " + meaning) }

  @Test func newYearAndTheSouth() throws {
    #expect(try reading("yesterday", on: "2027-01-01") == "taken 2026-12-31")
    #expect(try reading("last month", on: "2027-01-01") == "taken 2026-12")
    #expect(try reading("this winter", on: "2027-01-01") == "taken 2026-12 to 2027-02")
    #expect(try reading("last summer", on: "2027-07-01") == "taken 2026-06 to 2026-08")
    #expect(try reading("last summer", inSouth: true) == "taken 2025-12 to 2026-02")
  }

  @Test func namesAndQuotedWordsAreNoDates() throws {
    let june = Person(id: PersonID("p1"), name: "June Romero", faces: 1, photos: 1, cover: FaceID("f"))
    #expect(try reading("june", people: [june]) == "person June Romero")
    #expect(try reading("\"march\"") == "unknown word “march”")
    #expect(try reading("mar") == "unknown word “mar”")
    #expect(try reading("31 april") == "unknown word “31” · taken in April of any year")
    #expect(try reading("not in december") == "not taken in December of any year")
  }
}
