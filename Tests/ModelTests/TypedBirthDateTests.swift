import Basics
import Model
import Testing

struct TypedBirthDateTests {
  @Test(arguments: [
    "2015-06-21", " 2015-6-21 ", "2015/06/21", "2015.06.21", "20150621", "21.6.2015", "21/06/2015", "6/21/2015",
    "21 June 2015", "21st of JUNE 2015", "Jun. 21, 2015", "2015–06–21", "21-Jun-2015",
  ])
  func aDayIsReadAsPeopleTypeIt(text: String) throws {
    #expect(try BirthDate(text).description == "2015-06-21")
  }

  @Test func aMonthOrAYearWillDo() throws {
    let texts = ["2015", "2015-06", "6/2015", "June 2015", "3.4.2015", "4/4/2015"]
    let read = try texts.map { try BirthDate($0).description }
    #expect(read == ["2015", "2015-06", "2015-06", "2015-06", "2015-04-03", "2015-04-04"])
  }

  @Test(arguments: [
    ("3/4/2015", "either way round"), ("2015-02-30", "not a date"), ("21.6.15", "not a date"), ("soon", "not a date"),
    ("", "not a date"), ("1 2 3 2015", "not a date"), ("1 2 2015 4", "not a date"), ("May June 2015", "not a date"),
    ("2015-06-21-1", "not a date"), ("99999999999999999999", "not a date"),
  ])
  func whatIsUnclearIsRefused(text: String, cause: String) {
    let error = #expect(throws: Problem.self) { try BirthDate(text) }
    #expect(error?.description.contains(cause) == true)
  }

  @Test func agesTurnOnTheBirthday() throws {
    let moments = ["2016-02-28", "2016-03-28", "2016-03-29", "2018-02-28", "2018-03-01"].compactMap(
      LocalTime.init(parsing:))
    #expect(
      moments.map(try BirthDate("2016-02-29").age) == ["before birth", "newborn", "1 month", "23 months", "age 2"])
    #expect(moments.map(try BirthDate("2016").age) == ["under 1", "under 1", "under 1", "about 2", "about 2"])
  }
}
