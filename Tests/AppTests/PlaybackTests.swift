import Basics
import Browser
import Model
import TestSupport
import Testing

/// The scrubber's clock and its orders for sound. Time passes only when a test says so.
struct PlaybackTests {
  let sandbox: Sandbox
  let browser: KeyScript

  init() async throws {
    sandbox = try Sandbox()
    try sandbox.film("still.mp4", seconds: 20, Sandbox.table)
    _ = try await sandbox.scannedLibrary()
    browser = try await KeyScript(sandbox)
    try await browser.press("3 enter")
  }

  var lastOrder: SoundOrder? {
    guard case .sound(let order) = browser.withheld.last else { return nil }
    return order
  }

  func order(_ span: Range<Double>, speed: Double = 1, take: Int) -> SoundOrder {
    .play(sandbox.photos / "still.mp4", span: span, speed: speed, take: take)
  }

  func pass(_ seconds: Double, hearing news: SoundReport.News? = nil, take: Int = 1) async throws {
    if let news { try await browser.send(.sound(SoundReport(take: take, news))) }
    try await browser.send(.tick(seconds: seconds))
  }

  @Test func thePictureFollowsTheSoundAndNeverGoesBack() async throws {
    try await browser.press("right space")
    #expect(lastOrder == order(1 ..< .infinity, take: 1))
    try await pass(0.5)
    #expect(browser.screen.contains("▶ 0:01.0"), "it waits for the sound to start")
    try await pass(0.5, hearing: .reached(3))
    #expect(browser.screen.contains("▶ 0:03.5"))
    try await pass(0.5, hearing: .reached(2.5))
    #expect(browser.screen.contains("▶ 0:03.5"))
    try await pass(1)
    #expect(browser.screen.contains("▶ 0:04.0"))

    try await browser.press("shift-right")
    #expect(lastOrder == order(14 ..< .infinity, take: 2))
    try await pass(1.5, hearing: .reached(4), take: 1)
    #expect(browser.screen.contains("▶ 0:14.5"), "old news is ignored, and the wait for sound has an end")
  }

  @Test func pictureAndSoundChangeTheirSpeedTogether() async throws {
    try await browser.press("> > space")
    #expect(lastOrder == order(0 ..< .infinity, speed: 2, take: 1))
    try await pass(1.5, hearing: .reached(0))
    #expect(browser.screen.contains("2× ▶ 0:03.0"))
    try await browser.press("< < <")
    #expect(lastOrder == order(3 ..< .infinity, speed: 0.5, take: 4))
    try await pass(2, hearing: .reached(3), take: 4)
    #expect(browser.screen.contains("0.5× ▶ 0:04.0"))
  }

  @Test func theSoundStopsWithThePicture() async throws {
    try await browser.press("space ?")
    #expect(lastOrder == .pause)
    try await browser.press("esc")
    #expect(lastOrder == order(0 ..< .infinity, take: 2))
    try await browser.press("1")
    #expect(lastOrder == .release)
    try await browser.press("3 .")
    #expect(lastOrder == .pause)
    try await browser.press("space")
    try await pass(30)
    #expect(lastOrder == .pause)
    try await browser.press("esc")
    #expect(lastOrder == .release)
  }

  @Test func aVideoInWhichNothingHappensSaysSo() async throws {
    #expect(browser.screen.contains("No highlights: nothing much happens"))
    try await browser.press("p")
    #expect(!browser.state.isAnimating)
    #expect(try sandbox.likeness("highlights", sandbox.photos / "still.mp4").output.contains("nothing much happens"))
  }

  @Test func onlyTheHighlightsPlayOneAfterAnother() async throws {
    try await browser.press("right v right right o shift-right v right right o G p")
    #expect(lastOrder == order(1..<3, take: 1))
    try await pass(1, hearing: .reached(1))
    try await browser.press("space space")
    #expect(lastOrder == order(2..<3, take: 2))
    try await pass(1.2, hearing: .reached(2), take: 2)
    #expect(lastOrder == order(13..<15, take: 3))
    #expect(browser.screen.contains("▶▶ 0:13.0 / 0:20.0   Highlight 2 of 2, kept"))
    try await pass(2.2, hearing: .reached(13), take: 3)
    #expect(lastOrder == .pause)
    #expect(browser.screen.contains(" 0:15.0 / "))

    try await browser.press("p x")
    try await pass(0.1)
    #expect(browser.screen.contains("▶▶ 0:13.0"), "a dismissed one is left at once")
    try await browser.press("shift-right")
    #expect(browser.screen.contains(" ▶ "), "a seek leaves the highlights")
  }
}
