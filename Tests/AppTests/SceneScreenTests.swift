import Basics
import Browser
import Library
import Model
import Platform
import Screen
import TestSupport
import Testing

struct SceneScreenTests {
  let sandbox: Sandbox

  init() throws { sandbox = try Sandbox.colours() }

  func browser() async throws -> KeyScript {
    await (try sandbox.libraryWithScenes()).close()
    return try await KeyScript(sandbox)
  }

  @Test func theDataScreenTellsTheCostAndTurnsItOnAndOff() async throws {
    await (try sandbox.scannedLibrary()).close()
    let browser = try await KeyScript(sandbox)
    try await browser.press("/")
    try await browser.type("about:red")
    #expect(browser.screen.contains("Search by description is off") && browser.screen.contains("Data screen"))
    try await browser.press("enter 7 ctrl-d")
    #expect(browser.screen.contains("MIT licence") && browser.screen.contains("about 1 min"))
    try await browser.press("y 2")
    #expect(browser.screen.contains("Best match first · 2"))
    try await browser.press("7 ctrl-d y 2")
    #expect(browser.screen.contains("Search by description is off"))
  }

  @Test func resultsComeBestFirstAndTabGoesThroughTheOtherOrders() async throws {
    let browser = try await browser()
    try await browser.press("/")
    try await browser.type("a red ball")
    try await browser.press("enter")
    try browser.expectSnapshot("described")
    try await browser.press("tab")
    #expect(browser.screen.contains("June 2019") && browser.screen.contains("1 of 2 for a red ball · 2019"))
    try await browser.press("tab")
    #expect(browser.screen.contains("~/photos · 1"))
    try await browser.press("tab / ctrl-u")
    try await browser.type("giraffe")
    #expect(browser.screen.contains("No picture seems to show “giraffe”") && browser.state.view().placements.isEmpty)
  }

  /// The model never answers here, and the list still follows each key.
  @Test func typingNeverWaitsForTheModel() async throws {
    let library = try await sandbox.libraryWithScenes()
    var state = try await KeyScript(sandbox).state
    var unanswered = 0
    func type(_ text: String) async throws {
      var events = text.unicodeScalars.map { Event.input(.key(Key(.character($0)))) }[...]
      while let event = events.popFirst() {
        for case .load(let request) in state.update(event) {
          if request.pace == .model {
            unanswered += 1
          } else {
            events.append(.loaded(try await request.answer(from: library)))
          }
        }
      }
    }
    try await type("/red")
    #expect(unanswered == 1 && state.view().lines.joined().contains("Looking at the pictures"))
    try await type(" or 2021")
    #expect(state.view().placements.count == 1 && state.view().lines.joined().contains("looking…"))
  }

  @Test func moreLikeThisCanBeNarrowedAndLeft() async throws {
    let browser = try await browser()
    try await browser.press("2 G M")
    #expect(browser.screen.contains("Like 20180601_1.jpg") && browser.screen.contains("2018-06-01 · 20180601_1.jpg"))
    try await browser.press("l")
    #expect(browser.screen.contains("20190602_2.jpg"))
    try await browser.press("/ 2 0 1 9 enter")
    #expect(browser.screen.contains("1 of 1 for 2019"))
    try await browser.press("esc esc g enter M")
    #expect(browser.screen.contains("Like 20220605_5.jpg"))
  }

  @Test func aResultOpensTheScrubberAtItsMomentAndTheTimelineCanBeSearched() async throws {
    try sandbox.addVideo("shots.mp4", shots: [("blue", 3), ("red", 3), ("lime", 3), ("0xc03030", 3)])
    let browser = try await browser()
    try await browser.press("/")
    try await browser.type("green is:video")
    try await browser.press("enter")
    #expect(browser.screen.contains("▶ at 0:06"))
    try await browser.press("enter")
    #expect(browser.screen.contains("0:06.0 / 0:12.0"))
    try await browser.press("/ r e d enter")
    #expect(browser.screen.contains("0:03.0 / 0:12.0") && browser.screen.contains("“red”: match 1 of 2"))
    #expect(browser.screen.contains(/found +┃▆+ +▆+\n/))
    try await browser.press("ctrl-n")
    #expect(browser.screen.contains("0:09.0 / 0:12.0"))
    try await browser.press("/")
    try await browser.type("a giraffe")
    try await browser.press("enter")
    #expect(browser.screen.contains("Nothing in this video seems to show “a giraffe”"))
    #expect(browser.screen.contains("0:09.0 / 0:12.0") && !browser.screen.contains("found"))
  }

  @Test func aModelThatHasGoneIsToldAndBlocksNothingElse() async throws {
    let browser = try await browser()
    try FileSystem.remove(sandbox.ownModels / TinySceneModel.name / "model.safetensors")
    try sandbox.add("portraits/hopper.jpg")
    try await browser.press("r")
    #expect(browser.screen.contains("The scene model cannot be used") && !browser.screen.contains("cannot run"))
    #expect(try await browser.library.allPeople().count == 1)
    try await browser.press("/ r e d")
    #expect(browser.screen.contains("Cannot search"))
  }

  @Test func theDataScreenFollowsTheDownload() async throws {
    let browser = try await KeyScript(try await Sandbox.family())
    try await browser.press("7")
    try await browser.send(.progress(ScanProgress(.fetchingSceneModel, done: 475, total: 1505)))
    #expect(browser.screen.contains("fetching the scene model, MB 475/1,505"))
    #expect(browser.screen.contains("on once the model is there"))
  }

  @Test func eachRowOfTheDataScreenHasATitleOfItsOwn() async throws {
    let sandbox = try Sandbox.colours()
    let titles = try await sandbox.libraryWithScenes().read(StorageRequest()).parts.map(\.title)
    #expect(titles.suffix(2) == ["Models", "Scene model"] && titles.unique == titles)
  }
}
