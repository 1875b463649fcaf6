import Basics
import Model
import Testing

struct TypedDateTests {
  @Test(arguments: [
    ("2015-06-21 14:30", "2015-06-21 14:30"), ("2015-06-21T14:30:05+02:00", "2015-06-21 14:30"),
    ("2015:06:21 14:30:00", "2015-06-21 14:30"), ("21 June 2015, 2:30 PM", "2015-06-21 14:30"),
    ("21.6.2015", "2015-06-21"), (" june 2015 ", "2015-06"), ("1948", "1948"), ("3/4/2015", nil), ("2015-02-30", nil),
    ("2015-06 14:30", nil), ("2015-06-21 25:00", nil), ("yesterday", nil), ("", nil),
  ])
  func datesAsPeopleTypeThem(text: String, expected: String?) {
    #expect((try? TypedDate.time(text))?.dateAndClock == expected)
  }

  @Test func shiftsAsPeopleTypeThem() {
    let expected: [String: [Int]?] = [
      "+1h": [0, 3600], "1.5H": [0, 5400], "−2d": [0, -172_800], "-1y6mo": [-18, 0], "+3 hours, 30 min": [0, 12600],
      "-01:30": [0, -5400], "+1w2s": [0, 604_802], "+5": nil, "+": nil, "+1x": nil, "+1h-2m": nil, "+0.5mo": nil,
    ]
    for (text, amounts) in expected {
      #expect((try? DateShift(text)).map { [$0.months, $0.seconds] } == amounts, "\(text)")
    }
  }
}
