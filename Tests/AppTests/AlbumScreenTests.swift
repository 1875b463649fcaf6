import Basics
import Browser
import Library
import TestSupport
import Testing

struct AlbumScreenTests {
  @Test(arguments: snapshotSizes) func albumsAreFilledSavedRenamedAndRemoved(width: Int, height: Int) async throws {
    let browser = try await KeyScript(Sandbox.family(), width: width, height: height)
    try await browser.press("5")
    #expect(browser.screen.contains("No albums yet"))
    try await browser.press("2 f space space B O m a enter enter B enter esc B Z o o enter G B o tab enter")
    try await browser.press("/ f i l e : b enter K B s enter 5 N N e w enter right")
    try browser.expectSnapshot("albums")
    #expect(
      try await browser.library.read(AlbumsRequest(withFavourites: false)).map { "\($0.name) \($0.items)" } == [
        "Bs 4", "New 0", "Oma 4", "Zoo 1",
      ])

    try await browser.press("right right n backspace i enter enter")
    #expect(browser.screen.contains("Album “Omi”"))
    try await browser.press(atOnce: "x x")
    #expect(try await browser.library.stems("album:omi") == "a3 e1")
    try await browser.press("esc D")
    #expect(try await browser.library.read(AlbumsRequest(withFavourites: false)).count == 3)
    try await browser.press("u")
    #expect(browser.screen.contains(/[ ┃]Omi[ \n]/))
  }
}
