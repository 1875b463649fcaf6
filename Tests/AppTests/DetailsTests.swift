import Basics
import Browser
import TestSupport
import Testing

struct DetailsTests {
  let sandbox: Sandbox

  init() async throws {
    sandbox = try Sandbox()
    let path = try await sandbox.photo(
      "a.jpg", "DateTimeOriginal=2015:07:04 12:30:00", "GPSLatitude*=41.8902", "GPSLongitude*=12.4922", "Rating=4",
      "HierarchicalSubject=Travel|Ruins",
      "ImageDescription=Two\nlines \u{1B}[2J" + String(repeating: " and more", count: 30))
    try (sandbox.photos / "b.jpg").write(path.contents())
    try sandbox.tag("b.xmp", ["XMP-photoshop:DateCreated=1948"])
    await (try sandbox.scannedLibrary()).close()
  }

  @Test(arguments: snapshotSizes) func theViewerShowsEachCopy(width: Int, height: Int) async throws {
    let browser = try await KeyScript(sandbox, width: width, height: height)
    try await browser.press("2 enter i")
    try browser.expectSnapshot("details")
    #expect(browser.screen.contains("Date: 1948, from its sidecar") && !browser.screen.contains("\u{1B}"))
  }

  @Test func whatDoesNotFitHasAPageOfItsOwn() async throws {
    let browser = try await KeyScript(sandbox, width: 60, height: 14)
    try await browser.press("2 enter i")
    #expect(browser.screen.contains("I shows the rest"))
    try await browser.press("I G")
    #expect(browser.screen.contains("b.jpg"))
    try await browser.press("i esc i d 2 0 0 1 enter")
    #expect(browser.screen.contains("2001, set by you"))
  }
}
