import Basics
import Model
import Testing

struct QueryReadingTests {
  @Test func aSpanInWordsIsReadBackAsRealDates() throws {
    let expected = [
      "after 2015": "since 2016", "after 2015-12": "after 2015-12", "before 2016-06": "until 2016-05",
      "before 2016-01": "before 2016-01",
    ]
    for (text, reading) in expected {
      let query = try #require(try Query.parse(text, people: []))
      #expect(QueryReading(query, people: [], vocabulary: Vocabulary(), matches: [:]).line == "taken " + reading)
    }
  }
}
