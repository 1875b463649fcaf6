import Browser
import TestSupport
import Testing

struct TourTests {
  func tip(_ browser: KeyScript) -> Substring? { browser.screen.firstMatch(of: /Tip  (\S+ \S+)/)?.1 }

  @Test func theTipsLeadToANameAHighlightAndTheWipeAndThenGo() async throws {
    let sandbox = try await Sandbox.family()
    try sandbox.add("videos/visit.mp4")
    let browser = try await KeyScript(sandbox, isNewcomer: true)
    var tips = [tip(browser)]
    for keys in ["esc n A enter esc", "3", "enter", "p", "1"] {
      try await browser.press(keys)
      tips.append(tip(browser))
    }
    #expect(tips == ["n names", "3 shows", "enter opens", "p plays", nil, "7 shows"])

    let later = try await KeyScript(sandbox, bookmark: browser.state.bookmark)
    try await later.press("7")
    #expect(tip(later) == "w wipes")
    try await later.press("w esc")
    #expect(tip(later) == nil)
    try await later.press("1")
    #expect(tip(later) == nil)
  }

  @Test func withoutVideosNoTipLeadsToOneAndAllCanBeHidden() async throws {
    let browser = try await KeyScript(Sandbox.family(), isNewcomer: true)
    try await browser.press("2 z z")
    #expect(browser.screen.contains("2020 · "), "the tour's list of videos is not taken for that of the page")
    try await browser.press("1 n A enter esc")
    #expect(tip(browser) == "7 shows")
    try await browser.press(": t i p s enter")
    #expect(tip(browser) == nil)
  }
}
