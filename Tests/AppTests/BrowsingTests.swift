import Basics
import Browser
import Library
import Model
import Platform
import Screen
import TestSupport
import Testing

struct BrowsingTests {
  let sandbox: Sandbox
  let browser: KeyScript

  init() async throws {
    sandbox = try await Sandbox.family()
    browser = try await KeyScript(sandbox)
  }

  @Test func aSelectionOutlastsOneEscTooManyAndACancelledQuestion() async throws {
    try await browser.press("2 space space enter esc esc")
    #expect(browser.screen.contains("2 selected · esc again clears"))
    try await browser.press("right esc c esc")
    #expect(browser.screen.contains("2 selected · 4 of 14"))
    try await browser.press("a d esc")
    #expect(browser.screen.contains("All selected"))
    try await browser.press("esc esc")
    #expect(!browser.screen.contains("selected"))
  }

  @Test(arguments: ["beach", "in:nowhere"]) func noMatchShowsNothingOfAnEarlierPrefix(text: String) async throws {
    try await sandbox.photo("now/beacon.jpg")
    try await browser.press("r /")
    try await browser.type(String(text.dropLast(text == "beach" ? 1 : 4)))
    #expect(browser.state.view().placements.count == 1)
    try await browser.type(String(text.suffix(text == "beach" ? 1 : 4)))
    try await browser.press("enter enter")
    #expect(browser.screen.contains("Nothing matches") && !browser.screen.contains("beacon.jpg"))
    #expect(browser.state.view().placements.isEmpty)
  }
}
