import Basics
import Browser
import Library
import Model
import Platform
import TestSupport
import Testing

struct PickScreenTests {
  let sandbox: Sandbox
  let browser: KeyScript

  init() async throws {
    sandbox = try await Sandbox.family()
    browser = try await KeyScript(sandbox)
  }

  func stems(_ queries: String...) async throws -> [String] {
    var found: [String] = []
    for query in queries { found.append(try await browser.library.stems(query)) }
    return found
  }

  @Test func oneKeyMarksAPhotoOrASelectionAndTakesItBack() async throws {
    try await browser.press("2 f * * right X right space space $")
    try browser.expectSnapshot("picks")
    #expect(try await stems("is:favourite", "rating:2", "is:discarded", "rating:4") == ["a1", "a1", "a2", "a3 a4"])
    try await browser.press("u g enter f ) right delete")
    #expect(try await stems("is:favourite or is:discarded or rating:1..") == [""])
    try await browser.press("esc a f")
    #expect(browser.screen.contains("Added 14 files to the favourites"))
  }

  @Test func theBestComeFirstAndStayPutWhileTheUserRates() async throws {
    try await browser.press("2 G % S")
    #expect(browser.screen.contains("Best first · 14") && browser.screen.contains("1 of 14 · 2020-05-19 · e1.jpg"))
    try await browser.press("X right left")
    #expect(browser.screen.contains(/1 of 14 .* e1.jpg/))
    try await browser.press("S S G")
    #expect(browser.screen.contains(/14 of 14 .* e1.jpg/))
    try await browser.type("/not is:discarded")
    try await browser.press("enter X right left")
    #expect(browser.screen.contains("Best first · 12"))
  }

  @Test(arguments: ["2", "2 enter"]) func withTheOptionEachKeyMovesOn(opening: String) async throws {
    try await browser.press(opening + " : a d v enter")
    try await browser.press(atOnce: "f X % * * f")
    #expect(try await stems("is:favourite", "is:discarded", "rating:5", "rating:2") == ["a1 a4", "a2", "a3", "a4"])
  }
}
