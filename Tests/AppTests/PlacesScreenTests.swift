import Basics
import Browser
import Library
import Model
import Platform
import TestSupport
import Testing

struct PlacesScreenTests {
  @Test(arguments: snapshotSizes) func fromACountryDownToItsPhotos(width: Int, height: Int) async throws {
    let browser = try await KeyScript(Sandbox.travels(), width: width, height: height)
    try await browser.press("4")
    try browser.expectSnapshot("places")
    try await browser.press("tab")
    #expect(browser.screen.contains("1 of 3"))
    try await browser.press("esc enter")
    #expect(browser.screen.contains("Italy · 2 regions") && browser.screen.contains("2 items"))
    // The region has one town, which is passed over.
    try await browser.press("enter / j u n e enter")
    #expect(browser.screen.contains("Italy · person June Romero") && browser.screen.contains("1 of 1"))
    try await browser.press("esc")
    #expect(browser.screen.contains("1 of 2"))
    try await browser.press("esc esc")
    #expect(browser.screen.contains("2 countries"))
  }

  @Test func aCoverShowsThePlaceAndOtherwiseFollowsTheUsersMarks() async throws {
    let sandbox = try await Sandbox.travels()
    func coverOfItaly() async throws -> String {
      let library = sandbox.library()
      let cover = try await library.read(AreasRequest(area: .world, covered: 0..<1))[0].cover
      return try #require(await library.find("Italy").first { $0.id == cover }).path.name.description
    }
    #expect(try await coverOfItaly() == "duomo.jpg", "the others have more stars, but show people")
    try sandbox.likeness("discard", sandbox.photos / "duomo.jpg")
    #expect(try await coverOfItaly() == "forum.jpg")
    try sandbox.likeness("pick", sandbox.photos / "snow.jpg")
    #expect(try await coverOfItaly() == "snow.jpg")
  }

  @Test func anEmptyScreenSaysWhy() async throws {
    let sandbox = try await Sandbox.family()
    let withNames = try await KeyScript(sandbox)
    try await withNames.press("4")
    #expect(withNames.screen.contains("No places"))
  }
}
