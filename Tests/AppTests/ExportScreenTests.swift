import Basics
import Browser
import Library
import Media
import Model
import Platform
import TestSupport
import Testing

struct ExportScreenTests {
  func entries(of zip: BytePath) throws -> [Substring] {
    try Program.tool("unzip -Z1", zip).output.split(separator: "\n")
  }

  @Test(arguments: snapshotSizes) func theBestOfASearchGoIntoAZip(width: Int, height: Int) async throws {
    let sandbox = try await Sandbox.family()
    let browser = try await KeyScript(sandbox, width: width, height: height)
    try await browser.press("n A n n enter / A n n enter G % left f left $ S X e 2 down right down right")
    try browser.expectSnapshot("export")
    try await browser.press("enter")
    #expect(
      try entries(of: sandbox.home / "photos.zip") == ["a5.jpg", "a4.jpg"]
        && browser.screen.contains("Exported 2 files"))

    try await browser.press("e enter")
    #expect(
      browser.screen.contains("exists already") && browser.screen.contains(/JPEGs of 2048 pixels/)
        && browser.screen.contains("left out"))
    try await browser.press("~ / a l l enter")
    #expect(try (sandbox.home / "all").filesBelow().count == 5)
  }

  @Test func aSelectionOrAnAlbumIsWhatIsOffered() async throws {
    let sandbox = try await Sandbox.family()
    let browser = try await KeyScript(sandbox)
    try await browser.press("2 e")
    #expect(browser.screen.contains("only a1.jpg"))
    try await browser.press("esc space space e down 8 enter")
    #expect(browser.screen.contains("the 2 selected") && browser.screen.contains("A size is 16 to"))
    try await browser.press("esc B O m a enter 5 e enter")
    #expect(try entries(of: sandbox.home / "Oma.zip") == ["a1.jpg", "a2.jpg"])
  }
}
