import Basics
import Browser
import Library
import Model
import Screen
import TestSupport
import Testing

struct MapTests {
  /// Returns the counts on the map, from the top down.
  func counts(_ browser: KeyScript) -> [Int] {
    let frame = browser.state.view()
    return (frame.placements.first?.labels ?? []).sorted(on: { $0.y * 1000 + $0.x }).compactMap { rect in
      Int(
        frame.cells[(rect.y * frame.size.width + rect.x)...].prefix(rect.width).map(\.text).joined().filter(\.isNumber))
    }
  }

  func mouse(_ kind: Mouse.Kind, _ position: Position, in browser: KeyScript) async throws {
    try await browser.send(.input(.mouse(Mouse(kind, at: position))))
  }

  @Test func theMapCountsZoomsAndOpensAnySearch() async throws {
    let browser = try await KeyScript(Diary.summer.scanned())
    try await browser.press("4 L")
    try browser.expectSnapshot("map")
    #expect(counts(browser).reduce(0, +) == 22)
    try await browser.press("- - - - - - -")
    #expect(counts(browser) == [22] && browser.screen.contains("22 items around"))
    try await browser.press("/ I t a l y enter")
    #expect(counts(browser) == [4, 4])
    try await browser.press("+ + + + + + + + + + + +")
    #expect(counts(browser) == [4] && browser.screen.contains("Verona, Veneto"), "\(browser.screen)")
    try await browser.press("enter")
    #expect(browser.screen.contains("1 of 4") && browser.screen.contains("around Ve"))
    try await browser.press("esc l l l l l enter")
    #expect(counts(browser) == [] && browser.screen.contains("No photos are in view"))
  }

  @Test func theMouseDragsZoomsAndOpens() async throws {
    let browser = try await KeyScript(Diary.summer.scanned())
    try await browser.press("4 ] L")
    func last() throws -> Position {
      let rect = try #require(browser.state.view().placements.first?.labels?.last)
      return Position(x: rect.x + 1, y: rect.y)
    }
    let before = try last()
    try await mouse(.click, Position(x: 40, y: 10), in: browser)
    try await mouse(.drag, Position(x: 37, y: 10), in: browser)
    try await mouse(.drag, Position(x: 38, y: 9), in: browser)
    #expect(try last() == Position(x: before.x - 2, y: before.y - 1))
    let pointed = try last()
    for _ in 1...5 { try await mouse(.wheelUp, pointed, in: browser) }
    #expect(try counts(browser) == [4] && last() == pointed)
    try await mouse(.doubleClick, pointed, in: browser)
    #expect(browser.screen.contains("1 of 4"))
  }

  @Test func theDateLineIsNoEdge() async throws {
    var diary = Diary()
    diary.add("west", from: "2019-01-01", at: (-16.78, 179.99))
    diary.add("east", from: "2019-01-02", hours: [9, 10, 11], at: (-16.8, -179.98))
    diary.add("suva", from: "2019-01-03", hours: [9], at: (-18.14, 178.44))
    let browser = try await KeyScript(diary.scanned())
    try await browser.press("4 L")
    #expect(counts(browser) == [5, 1] && browser.screen.contains("Fiji"), "\(browser.screen)")
    try await browser.press("enter")
    #expect(browser.screen.contains("1 of 5"))
    try await browser.press("esc + + +")
    #expect(counts(browser).sorted() == [2, 3])
  }

  @Test func theLandHasNoSeamAtTheDateLine() async throws {
    let spots = [(67.0, 179.0), (67, 179.99), (67, -179.99), (67, -179), (69.8, 179.99), (69.8, -179.99)].map {
      MapPoint(latitude: $0.0, longitude: $0.1)
    }
    let view = MapView(columns: 400, rows: 400, cell: PixelSize(side: 1)).fitted(to: spots)
    let picture = try await Sandbox().library().picture(.map(view, .dark), size: PixelSize(side: 400))
    let isLand = spots.map(view.cell).map { picture.pixels[($0.row * 400 + $0.column) * 3] > 50 }
    #expect(view.widthInKilometres < 500 && isLand == [true, true, true, true, false, false])
  }

  @Test(arguments: ["symbols", "kitty"]) func inTmuxTheCountsStandOnSymbols(graphics: String) async throws {
    let sandbox = try await Diary.summer.scanned()
    let tmux = try Tmux(sandbox)
    try tmux.startBrowser("--graphics " + graphics)
    try await tmux.see("4 Places")
    try await tmux.waitForRest()
    try tmux.press("4", "]")
    try await tmux.see("Salzburg")
    try tmux.press("L")
    try await tmux.see("[4]")
    let first = try await tmux.screenAtRest()
    #expect(try tmux.screen().contains("•Bologna") && tmux.screen().contains("▀"))
    // No label is left behind by a search, by panning, or by another screen.
    try tmux.type("/Verona")
    try await tmux.seeNo("Bologna")
    try tmux.press("Escape")
    try await tmux.see(again: first)
    try tmux.press("-", "l", "?")
    try await tmux.see("Zoom to all the photos")
    try tmux.press("x", "g")
    try await tmux.see(again: first)
  }

  @Test func withoutColoursTheSeaIsShadedAndTheLandIsNot() async throws {
    let sandbox = try await Diary.summer.scanned()
    let tmux = try Tmux(sandbox, columns: 80, rows: 24)
    try tmux.startBrowser("", environment: "NO_COLOR=1")
    try await tmux.see("4 Places")
    try tmux.press("4", "]")
    try await tmux.see("Salzburg")
    try tmux.press("L")
    try await tmux.see("░░░░░░░░░░")
    try await tmux.waitForRest()
    #expect(try tmux.screen().contains("   •Parma   "))
  }
}
