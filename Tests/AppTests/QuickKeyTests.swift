import Basics
import Browser
import Library
import Model
import Screen
import TestSupport
import Testing

struct QuickKeyTests {
  @Test func aHeldKeyInTheViewerLosesNoRequest() async throws {
    let sandbox = try Sandbox()
    try await sandbox.plant((0..<200).map { SyntheticPhoto("\($0).jpg", []) }, daysApart: 0.1)
    await (try sandbox.scannedLibrary()).close()
    let browser = try await KeyScript(sandbox)
    try await browser.press("2 enter")
    // The next stretch is asked for at the 64th, and more than twenty requests for faces come after it.
    try await browser.press(atOnce: String(repeating: "right ", count: 90))
    try await browser.press("right right right right right")
    #expect(browser.screen.contains("96 of 200 · 2020-09-04 · 95.jpg"))
    try await browser.press(atOnce: String(repeating: "right ", count: 31))
    #expect(browser.screen.contains("126.jpg"))
  }
}
