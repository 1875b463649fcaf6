import Basics
import Browser
import TestSupport
import Testing

struct SearchScreenTests {
  let sandbox: Sandbox
  let browser: KeyScript

  init() async throws {
    sandbox = try await Sandbox.travels()
    browser = try await KeyScript(sandbox, width: 100, height: 30)
  }

  func search(_ text: String) async throws {
    try await browser.press("/ ctrl-u")
    try await browser.type(text)
    try await browser.press("enter")
  }

  @Test func itSaysHowItReadTheQuery() async throws {
    let expected = [
      "anna in rome, summer 2015": "Person Anna · place/folder “rome” · summer 2015",
      "rome": "Place/folder “rome”", "romer": "Person June Romero", "rega": "Caption “rega”",
      "not (2015-07.. or rating:4..)": "Not (taken since 2015-07 or rating 4 or more)",
    ]
    for (text, line) in expected {
      try await search(text)
      #expect(browser.screen.contains(line), "\(browser.screen)")
    }
  }

  @Test func nothingFoundShowsNothingAndSaysWhatWouldHelp() async throws {
    try await search("tag:beech")
    #expect(browser.screen.contains("Did you mean “beach”?") && !browser.screen.contains(".jpg"))
    #expect(browser.state.view().placements.isEmpty)
  }

  @Test func placesAndKeywordsComplete() async throws {
    try await browser.press("/ r o tab")
    #expect(browser.screen.contains("/ \"June Romero\""))
    try await browser.press("tab space t a g : b o tab")
    #expect(browser.screen.contains("/ place:Rome tag:\"Sailing Boats\""))
  }

  @Test func aKeywordThatCameAfterTheLastSearchCompletes() async throws {
    try await search("rome")
    try sandbox.tag("snow.xmp", ["Subject=Zeppelin"])
    try await browser.press("r / ctrl-u z e tab")
    #expect(browser.screen.contains("/ tag:Zeppelin"))
  }

  @Test func theHelpHasTheSyntax() async throws {
    try await browser.press("/ ?")
    #expect(browser.screen.contains("camera:nikon"))
    try await browser.press("esc esc ?")
    #expect(browser.screen.contains("Sort by date, folder or match"))
    try await browser.press("G")
    #expect(browser.screen.contains("camera:nikon"))
  }
}
