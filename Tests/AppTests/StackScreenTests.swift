import Basics
import Browser
import Model
import TestSupport
import Testing

struct StackScreenTests {
  @Test func byFolderASelectionOfAllTakesEveryFileOfAStack() async throws {
    let sandbox = try Sandbox()
    try sandbox.burst(of: "things/coffee.jpg", named: "cup", count: 4, sharp: 3, at: "2019:06:21 10:00")
    await (try sandbox.scannedLibrary()).close()
    let browser = try await KeyScript(sandbox)
    try await browser.press("2 tab a f")
    #expect(try await browser.library.find("is:favourite").count == 4)
  }

  @Test func theDatePromptOfAStackedListCountsEveryShotThatItChanges() async throws {
    let sandbox = try Sandbox()
    try sandbox.burst(of: "things/coffee.jpg", named: "cup", count: 4, sharp: 3, at: "2019:06:21 10:00")
    await (try sandbox.scannedLibrary()).close()
    let browser = try await KeyScript(sandbox)
    try await browser.press("2 a d")
    #expect(browser.screen.contains("Date of 4 files:") && browser.screen.contains("June 2019 · 1"))
    try await browser.type("+1h")
    try await browser.press("enter")
    #expect(browser.screen.contains("Shifted the dates of 4 files"))
  }

  @Test(arguments: snapshotSizes) func aStackIsComparedAtOneZoomGetsAnotherBestAndComesApart(width: Int, height: Int)
    async throws
  {
    let sandbox = try Sandbox()
    try sandbox.burst(of: "things/coffee.jpg", named: "cup", count: 4, sharp: 3, at: "2019:06:21 10:00")
    await (try sandbox.scannedLibrary()).close()
    let browser = try await KeyScript(sandbox, width: width, height: height)
    try await browser.press("2 S")
    #expect(browser.screen.contains("×4") && browser.screen.contains("1 of 1 · 2019-06-21 · a burst of 4 · cup3.jpg"))
    try await browser.press("ctrl-s")
    #expect(browser.state.view().placements.count == 4)
    try await browser.press("ctrl-s s G")
    #expect(browser.screen.contains(/best.*4 of 4/) && browser.screen.contains("2019-06-21 10:00:06"))
    #expect(browser.screen.matches(of: /\d+×\d+ · \d+ kB/).count == (width > 100 ? 3 : 2))

    try await browser.press("z z left")
    let regions = browser.state.view().placements.map { placement -> Box? in
      if case .photo(_, let region, _) = placement.picture { region } else { nil }
    }
    #expect(regions.count > 1 && regions.hasOnly { $0 == regions[0] && $0?.midX ?? 1 < 0.5 })
    let chosen = try #require(browser.screen.firstMatch(of: /photos\/(cup\d.jpg)/)).1
    try await browser.press("b esc esc right")
    #expect(chosen != "cup3.jpg" && browser.screen.contains("a burst of 4 · \(chosen)"))
    try await browser.press("S s U right")
    #expect(browser.state.view().placements.count == 4 && !browser.screen.contains("×4"))
    try await browser.press("u")
    #expect(browser.screen.contains("×4"))
  }
}
