import Basics
import Browser
import Library
import Model
import Screen
import TestSupport
import Testing

struct QuickKeyTests {
  @Test func tenKeysAtOnceHideTenPeopleAndTheQuitComesAfterThem() async throws {
    let sandbox = try Sandbox()
    var faces = SyntheticFaces(seed: 1)
    try await sandbox.plant((0..<24).map { SyntheticPhoto("\($0).jpg", [faces.face(of: $0 / 2)]) })
    await (try sandbox.scannedLibrary()).close()
    let browser = try await KeyScript(sandbox)
    var state = browser.state
    let early = "HHq".unicodeScalars.flatMap { state.update(.input(.key(Key(.character($0))))) }
    #expect(!early.contains(.quit))
    try await browser.press(atOnce: "H H H H H H H H H H q")
    #expect(try await browser.library.allPeople().count(where: \.isHidden) == 10 && browser.withheld == [.quit])
  }

  @Test func quickRejectionsTakeOneFaceEach() async throws {
    let browser = try await KeyScript(Sandbox.family())
    try await browser.press("n A enter enter")
    try await browser.press(atOnce: "x x right X")
    #expect(try await browser.library.stems("A") == "a3 a5 a6")
  }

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
