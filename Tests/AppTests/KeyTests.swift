import Basics
import Browser
import Library
import Model
import Screen
import TestSupport
import Testing

struct KeyTests {
  @Test func aKeyHasOneMeaning() {
    let uses = Keymap.standard.bindings.flatMap { binding in binding.keys.map { ($0, binding.meaning) } }
    let meanings = Dictionary(grouping: uses, by: \.0).mapValues { Set($0.map(\.1)) }
    #expect(meanings.count > 90 && meanings.filter { $0.value.count > 1 || $0.value.contains(nil) }.isEmpty)
    for scope in KeyScope.allCases {
      let own = Keymap.standard.bindings.filter { $0.scope == scope }.flatMap(\.keys)
      #expect(own.count == Set(own).count, "\(scope)")
    }
  }

  /// The routes lead to every screen, and to some of them while they are empty.
  @Test(arguments: [
    "1", "1 G", "enter", "enter z", ": r e j enter", ": h i d d e n enter", "R", "2 right", "2 right enter",
    "2 right enter N", "2 i", "2 z z", "2 P", "2 E", "3", "3 enter right", "4", "4 ]", "4 [", "5", "6", "6 left", "7",
    "2 / z z z enter",
  ])
  func everyKeyActsOrSaysWhyNot(route: String) async throws {
    let sandbox = try await Sandbox.family()
    try sandbox.film("v.mp4", seconds: 3, "testsrc2=s=64x48")
    let browser = try await KeyScript(sandbox)
    try await browser.press(route)
    // A cursor that is at an edge, or a screen that is chosen again, shows well enough why nothing changes.
    let obvious: Set<Action> = [
      .left, .right, .up, .down, .pageUp, .pageDown, .first, .last, .people, .review, .photos, .videos, .places,
      .albums,
      .tidy, .data,
    ]
    let keys = Set(Keymap.standard.bindings.flatMap(\.keys) + [Key(.character("8"))]).subtracting(
      Keymap.standard.bindings.filter { obvious.contains($0.action) }.flatMap(\.keys))
    let silent = keys.filter { key in
      var state = browser.state
      return state.update(.input(.key(key))).isEmpty && state.view() == browser.state.view()
    }
    #expect(silent.map(\.name).sorted() == [])
  }

  @Test func aKeyOfAnotherScreenSaysWhereItWorks() async throws {
    let browser = try await KeyScript(Sandbox.family())
    try await browser.press("T")
    #expect(browser.screen.contains("“T” (Move to the trash) works only in Tidy"))
    try await browser.press("G n")
    #expect(browser.screen.contains("Others is several people"))
    try await browser.press("5 e")
    #expect(browser.screen.contains("nothing to act on yet"))
  }

  @Test func growingUpWithoutDatesSaysWhatWouldFillIt() async throws {
    let browser = try await KeyScript(Sandbox.family())
    try await browser.press("enter z e")
    #expect(
      browser.screen.contains("No photo of this person has a sure date") && browser.screen.contains("nothing to act on")
    )
  }

  @Test func thePaletteFindsAnActionShowsItsKeyAndRunsIt() async throws {
    let browser = try await KeyScript(Sandbox.family())
    try await browser.press("2 : s l i d")
    try browser.expectSnapshot("palette")
    #expect(browser.screen.contains(/▸ Start a slideshow here +P/))
    try await browser.press("enter")
    #expect(browser.screen.contains("Every 5 s"))
    try await browser.press(": d e s c r i p t space t o g enter")
    #expect(browser.screen.contains("Turn search by description on?"), "it waits for the data of another screen")
    try await browser.press("esc : k e e p space h i g h enter")
    #expect(browser.screen.contains("open a video, and then press f"))
    try await browser.press(": q q q enter")
    #expect(browser.screen.contains("No action has those letters"))
  }

  @Test func thePaletteKnowsEverydayWordsAndOffersNothingFarFetched() async throws {
    let browser = try await KeyScript(Sandbox.family())
    let firstHits = [
      "rename": "▸ Name the person", "movie": "▸ Make a film", "duplicates": "▸ Go to Tidy",
      "vacation": "▸ Go to Trips",
      "reset": "▸ Wipe", "not this person": "▸ Remove the face", "mrg": "▸ Merge", "rotate": "No action has",
    ]
    for (word, hit) in firstHits {
      try await browser.press(":")
      try await browser.type(word)
      #expect(browser.screen.contains(hit), "\(word)")
      try await browser.press("esc")
    }
  }

  @Test func anActionWithoutAKeyIsTheFirstForItsName() async throws {
    let sandbox = try await Sandbox.family()
    try sandbox.film("v.mp4", seconds: 3, "testsrc2=s=64x48")
    let browser = try await KeyScript(sandbox)
    let routes: [KeyScope: String] = [
      .everywhere: "1", .people: "1", .photos: "2 2", .picking: "2 2", .photo: "2 2 enter", .video: "3 3 enter",
      .trips: "4 ]", .tidy: "6",
    ]
    for binding in Keymap.standard.bindings where binding.keys.isEmpty {
      try await browser.press(#require(routes[binding.scope]) + " :")
      try await browser.type(binding.label)
      #expect(browser.screen.contains("▸ " + binding.help))
      try await browser.press("esc")
    }
  }

  @Test func theScrubberShowsKeepDismissAndExportInASmallWindow() async throws {
    let sandbox = try Sandbox(samples: ["videos/visit.mp4"])
    try await sandbox.scan()
    let browser = try await KeyScript(sandbox)
    try await browser.press("3 enter")
    #expect(browser.screen.contains("f keep  x dismiss  e export"))
    try await browser.press("?")
    #expect(["Keep the highlight", "Dismiss it", "Export the highlight"].allSatisfy(browser.screen.contains))
  }

  @Test func everyTabKeepsItsNameInEightyColumnsDuringAScan() async throws {
    let browser = try await KeyScript(Sandbox.family())
    try await browser.press("4 [")
    try await browser.send(
      .progress(ScanProgress(ScanProgress.Phase("Finding faces"), done: 4, total: 9, secondsLeft: 70)))
    let lines = browser.state.view().lines
    #expect(lines[0] == "  1 People  2 Photos  3 Videos  4 Places  Trips  Map  5 Albums  6 Tidy  7 Data")
    #expect(lines[22].contains("Finding faces 4/9"))
  }

  @Test func enterOnAFolderGoesOnToTheMusicInIt() async throws {
    let sandbox = try await Sandbox.family()
    try (sandbox.home / "Music/song.mp3").write([0])
    let browser = try await KeyScript(sandbox)
    try await browser.press("2 E N M tab enter")
    #expect(browser.screen.contains("Music file: ~/Music/song.mp3"))
  }
}
