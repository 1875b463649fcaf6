import Basics
import Browser
import Library
import Model
import TestSupport
import Testing

struct TimelineTests {
  @Test func theTimelineGoesByMonthsDaysAndYears() async throws {
    let sandbox = try await Diary.summer.scanned()
    let browser = try await KeyScript(sandbox)
    try await browser.press("2")
    #expect(browser.screen.contains("July 2019 · Verona, Venice, Dubrovnik · 14"))
    try await browser.press("l z")
    try browser.expectSnapshot("days")
    #expect(browser.screen.contains("2 of 23"))
    try await browser.press("]")
    #expect(browser.screen.contains("2019-06-29"))
    #expect(try await KeyScript(sandbox, bookmark: browser.state.bookmark).screen.contains("29 Jun 2019 Munich"))
    try await browser.press("z")
    try browser.expectSnapshot("years")
    try await browser.press("l enter")
    #expect(browser.screen.contains("Sun 26 May 2019 · Salzburg · 2") && browser.screen.contains("2019-05-26"))
    try await browser.press("z h h z")
    #expect(browser.screen.contains("July 2019 · Verona") && browser.screen.contains("1 of 23"))
  }

  @Test(arguments: snapshotSizes) func tripsAreOpenedRenamedKeptAndFilmed(width: Int, height: Int) async throws {
    var diary = Diary.summer
    var faces = SyntheticFaces(seed: 1)
    let anna = faces.direction()
    diary.add("anna", from: "2019-07-07", hours: [12, 13], at: Diary.verona, faces: [anna])
    let browser = try await KeyScript(diary.scanned(), width: width, height: height)
    try await browser.press("n A n n a enter 4 ]")
    try browser.expectSnapshot("trips")
    try await browser.press("enter")
    #expect(
      browser.screen.contains("Trip “Italy and Croatia”")
        && browser.screen.contains(width > 80 ? "Thu 11 July 2019 · Dubrovnik" : "11 Jul"))
    try await browser.press("esc l n ctrl-u W e enter")
    #expect(try await browser.library.read(TripsRequest()).map(\.title) == ["Italy and Croatia", "We"])
    try await browser.press("K enter")
    #expect(
      try await browser.library.read(AlbumsRequest(withFavourites: false)).map { "\($0.name) \($0.items)" } == [
        "We 2019 4"
      ])
    try await browser.press("u u")
    #expect(browser.screen.contains("Salzburg"))
    try await browser.press("E")
    #expect(browser.screen.contains("1 of 4"), "\(browser.screen)")
  }

  @Test func theWordsForTimeGoByTodaysDate() async throws {
    let diary = Diary.summer
    let sandbox = try await diary.scanned()
    sandbox.variables[Sandbox.today] = "2019-05-27"
    let library = sandbox.library()
    try await library.apply(.album(.save(search: "last weekend", as: "Lately")))
    #expect(try await library.stems("album:lately") == diary.stems("weekend"))
    sandbox.variables[Sandbox.today] = "2020-07-10"
    let later = sandbox.library()
    #expect(try await [later.stems("album:lately"), later.stems("this year")] == ["", ""])
    #expect(try await later.stems("on this day") == later.stems("2019-07-10"))
    #expect(try await later.stems("10 july").split(separator: " ").count == 2)
    #expect(try await later.stems("Salzburg in may last year") == diary.stems("weekend"))
    #expect(try await later.stems("last summer not Munich") == diary.stems("journey", "unplaced"))
  }

  @Test func aNumberExportsTheBestOfATrip() async throws {
    let sandbox = try await Diary.summer.scanned()
    let browser = try await KeyScript(sandbox)
    let trip = try #require(try await browser.library.read(TripsRequest()).first)
    let middle = try await browser.library.find("trip:\(trip.id)")[1]
    try await browser.library.correct(.pick(.shown([middle]), .rate(5)))
    try await browser.press("4 ] e 1")
    #expect(browser.screen.contains("the best 1"))
    try await browser.press("right")
    #expect(browser.screen.contains("the first 1"))
    try await browser.press("right ~ / o u t enter")
    #expect(try (sandbox.home / "out").filesBelow().map(\.name) == [middle.path.name])
  }

  @Test func aSearchForATripPointsToTheTrips() async throws {
    let browser = try await KeyScript(Diary.summer.scanned())
    try await browser.type("/trip summer 2019")
    try await browser.press("enter")
    #expect(browser.screen.contains("The trips are listed under Places"))
  }
}
