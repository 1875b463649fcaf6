import Basics
import Browser
import Library
import Model
import Screen
import TestSupport
import Testing

struct PeopleScreenTests {
  @Test(arguments: snapshotSizes) func fromPeopleToAPhotoAndTheWipe(width: Int, height: Int) async throws {
    let sandbox = try await Sandbox.family()
    let browser = try await KeyScript(sandbox, width: width, height: height)
    try browser.expectSnapshot("people")
    try await browser.press("n")
    try await browser.type("Zoë 王")
    try browser.expectSnapshot("naming")
    try await browser.press("enter enter right")
    try browser.expectSnapshot("person")
    try await browser.press("enter")
    try browser.expectSnapshot("photo")
    try await browser.press("esc esc ?")
    try browser.expectSnapshot("help")
    try await browser.press("esc 7")
    try browser.expectSnapshot("data")
    try await browser.press("w y 1")
    try browser.expectSnapshot("not-analyzed")
    #expect(try (sandbox.data / "analysis").filesBelow() == [])
    try await browser.press("A")
    try browser.expectSnapshot("agreement")
    try await browser.press("n")
    try await browser.send(.blocked(Obstacle(problem: "the runtime is not installed", remedy: "Install it.")))
    try browser.expectSnapshot("obstacle")
    try await browser.press("r")
    #expect(browser.screen.contains("May Likeness analyze"), "the retry opens the library again")
  }

  @Test func aTextFieldTakesEveryKeyAndEditsWholeCharacters() async throws {
    let sandbox = try await Sandbox.family()
    let browser = try await KeyScript(sandbox)
    try await browser.press("n")
    try await browser.type("q?5 junk")
    try await browser.press("ctrl-w")
    try await browser.type("Noe\u{308}l👩‍👩‍👧")
    try await browser.press("backspace home delete delete delete ctrl-e left left")
    try await browser.type("x")
    try await browser.press("backspace enter")
    #expect(try await browser.library.read(NamesRequest()).map { $0.name?.unicodeScalars.count } == [4])
    #expect(try await browser.library.read(NamesRequest()).map(\.name) == ["Noël"])
    #expect(browser.withheld.isEmpty)
  }

  @Test func aNameWithoutASheetSaysSoAndAWipeDoesNotSeemToEmptyAFolder() async throws {
    let browser = try await KeyScript(Sandbox.family())
    try await browser.press("n Z o e enter")
    #expect(browser.screen.contains("Named Zoe; no other face is likely to be theirs"))
    try await browser.press("7 w y")
    #expect(browser.screen.contains("~/photos  not listed since the wipe"))
  }

  @Test func aNameShowsBeforeItIsStored() async throws {
    let sandbox = try await Sandbox.family()
    let browser = try await KeyScript(sandbox)
    try await browser.press("n Z o e")
    var state = browser.state
    _ = state.update(.input(.key(Key(.named(.enter)))))
    #expect(state.view().lines.contains { $0.contains("┃Zoe ") })
  }

  @Test func quickDecisionsAreStoredInTheOrderOfTheirKeys() async throws {
    let sandbox = try await Sandbox.family()
    let browser = try await KeyScript(sandbox)
    try await browser.press(atOnce: "n A enter n ctrl-u B enter n ctrl-u C enter u")
    #expect(try await browser.library.read(NamesRequest()).map(\.name) == ["B"])
    #expect(browser.screen.contains("Undone: Renamed B to C"))
  }
}
