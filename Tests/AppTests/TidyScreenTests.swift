import Basics
import Browser
import Model
import Platform
import TestSupport
import Testing

struct TidyScreenTests {
  let sandbox: Sandbox

  init() async throws {
    sandbox = try Sandbox()
    let cup = try sandbox.retouch("things/coffee.jpg", as: "cup.jpg", tags: ExportTests.position)
    try (sandbox.photos / "cup (1).jpg").write(cup.contents())
    try sandbox.retouch(
      "things/coffee.jpg", as: "sent.jpg", "scale=iw/2:ih/2", tags: ["XMP:Description=Good morning", "XMP:Rating=2"])
    try sandbox.retouch("things/rocket.jpg", as: "rocket.jpg")
    await (try sandbox.scannedLibrary()).close()
  }

  @Test(arguments: snapshotSizes) func aLookAlikeStandsBesideItsOriginalAndGoesOnlyByItself(width: Int, height: Int)
    async throws
  {
    let browser = try await KeyScript(sandbox, width: width, height: height)
    try await browser.press("6")
    #expect(
      browser.screen.contains(/▸ ~\/photos\/cup \(1\).jpg/) && browser.screen.matches(of: /1 · \d+ kB/).count == 2)
    try await browser.press("tab")
    #expect(browser.screen.contains(/Only here: a caption, 2 stars +Only here: more pixels, a position/))
    #expect(browser.state.view().placements.count == 2)
    try await browser.press("a")
    #expect(browser.screen.contains("only a guess") && !browser.screen.contains("✓"))
    try await browser.press("T")
    #expect(browser.screen.contains("It lacks a caption."))
    try await browser.press("y")
    #expect(browser.withheld == [.trash(.lesser(sandbox.photos / "sent.jpg", keeping: sandbox.photos / "cup.jpg"))])
  }

  @Test func oneOfTheLargestGoesOnlyOnceItIsDiscarded() async throws {
    let browser = try await KeyScript(sandbox)
    try await browser.press("6 left T")
    #expect(browser.screen.contains("discard it first"))
    try await browser.press("X T y")
    let discarded = try await browser.library.find("is:discarded").map(\.path)
    #expect(discarded.count == 1 && browser.withheld == [.trash(.discarded(only: Set(discarded)))])
  }

  @Test func inATerminalFilesGoAfterAQuestionAndComeBack() async throws {
    let tmux = try Tmux(sandbox)
    try tmux.startBrowser()
    try await tmux.see("Tidy")
    try tmux.press("6")
    try await tmux.see("would go")
    try tmux.press("a", "T")
    try await tmux.see("Move to the trash?")
    try tmux.press("y")
    try await tmux.see("No identical copies")
    try tmux.press("Tab")
    try await tmux.see("Only here: a caption")
    try tmux.press("T", "y")
    try await tmux.see("No lesser copies")
    #expect(try sandbox.photos.filesBelow().map(\.name.description) == ["cup.jpg", "rocket.jpg"])
    #expect(try await sandbox.library().stems("rating:2") == "cup")
    try tmux.press("u", "u")
    try await eventually("the files to return") { try await sandbox.library().find("").count == 4 }
  }

  @Test func theUserChoosesWhichOfTwoIdenticalFilesStays() async throws {
    let browser = try await KeyScript(sandbox)
    try await browser.press("6 b a T y")
    #expect(browser.withheld == [.trash(.extras(only: [sandbox.photos / "cup.jpg"]))])
  }
}
