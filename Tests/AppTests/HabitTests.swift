import Basics
import Browser
import Library
import Model
import Platform
import Screen
import TestSupport
import Testing

struct HabitTests {
  @Test(arguments: ["l l", "l enter l tab", "l enter l enter l", "2 l l l - enter l", "2 tab l l", "5"])
  func itReopensWhereTheUserLeft(keys: String) async throws {
    let sandbox = try await Sandbox.family()
    let first = try await KeyScript(sandbox, width: 200, height: 70)
    try await first.press(keys)
    let second = try await KeyScript(sandbox, width: 200, height: 70, bookmark: first.state.bookmark)
    #expect(second.screen == first.screen)
  }

  @Test func thePlaceOutlastsTheProcess() async throws {
    let tmux = try await Tmux(Sandbox.family())
    try tmux.startBrowser("")
    try await tmux.see("of 3 people")
    try tmux.press("2")
    try await tmux.see("1 of 14")
    try tmux.type("llq")
    try await tmux.see("status=0")
    try tmux.startBrowser("")
    try await tmux.see("3 of 14")
  }

  @Test func jumpsAndTheMouse() async throws {
    let sandbox = try await Sandbox.family()
    try await sandbox.plant([SyntheticPhoto("2017-03-01.jpg", [])])
    let browser = try await KeyScript(sandbox, width: 120, height: 40)
    for (keys, place) in [("2 ]", "3 of 15"), ("}", "15 of 15"), ("{", "1 of 15")] {
      try await browser.press(keys)
      #expect(browser.screen.contains(" " + place))
    }
    let tile = browser.state.view().placements[1].rect
    for (kind, text) in [(Mouse.Kind.click, " 2 of 15"), (.doubleClick, "zoom"), (.wheelDown, " 3 of 15")] {
      try await browser.send(.input(.mouse(Mouse(kind, at: Position(x: tile.x, y: tile.y)))))
      #expect(browser.screen.contains(text))
    }
  }

  @Test(arguments: ["1", "enter", "enter space space X esc X", "2", "3"])
  func everyGridSelectsAndFollowsTheMouseAlike(way: String) async throws {
    let sandbox = try await Sandbox.family()
    for seconds in [1, 2] { try sandbox.film("v\(seconds).mp4", seconds: Double(seconds), "testsrc2=s=64x48") }
    let browser = try await KeyScript(sandbox, width: 120, height: 40)
    try await browser.press(way)
    let first = browser.screen
    try await browser.press("space")
    #expect(browser.screen.contains("✓") && browser.screen.contains("1 selected"))
    try await browser.press("esc esc")
    let second = browser.screen
    #expect(!second.contains("✓") && second != first)

    try await browser.press("left")
    let tile = browser.state.view().placements[1].rect
    try await browser.send(.input(.mouse(Mouse(.click, at: Position(x: tile.x, y: tile.y)))))
    #expect(browser.screen == second)
  }

  @Test func selectedPhotosAreCopiedOrLinkedAndNothingIsOverwritten() async throws {
    let sandbox = try await Sandbox.family()
    let browser = try await KeyScript(sandbox)
    let out = sandbox.home / "o"
    try (out / "a1.jpg").write("mine".utf8)
    try await browser.press("2 space space c o enter")
    #expect(try out.filesBelow().map(\.name.description) == ["a1-2.jpg", "a1.jpg", "a2.jpg"])
    #expect(try (out / "a2.jpg").contents() == (sandbox.photos / "a2.jpg").contents())
    #expect(try FileStatus(out / "a2.jpg").modified == FileStatus(sandbox.photos / "a2.jpg").modified)
    try await browser.press("/ 2 0 2 0 - 0 8 enter a : l i n k enter ~ / l enter")
    #expect(try FileSystem.list(sandbox.home / "l").map(\.status.kind) == [.link, .link, .link])
  }

  @Test func aKeyScriptWritesNothingOutsideItsSandbox() async throws {
    let sandbox = try await Sandbox.family()
    let outside = try Sandbox()
    let browser = try await KeyScript(sandbox)
    for folder in ["relative", "\(outside.photos)", "~/new/../../\(outside.home.name)/photos"] {
      try await browser.press("2 c ctrl-u")
      try await browser.type(folder)
      try await browser.press("enter")
    }
    #expect(try browser.withheld.count == 3 && outside.photos.filesBelow() == [])
  }

  @Test func photosCanBeBrowsedWithoutAnalysisAndAfterAWipe() async throws {
    let sandbox = try Sandbox(samples: Sandbox.threePeople)
    try await sandbox.library().addFolders([sandbox.photos])
    let browser = try await KeyScript(sandbox)
    for keys in ["n 2", "5 w y 2"] {
      try await browser.press(keys)
      #expect(browser.screen.contains("1 of 4"))
      let tile = try #require(browser.state.view().placements.first)
      #expect(try await browser.library.picture(tile.picture, size: PixelSize(side: 20)).meanValue > 20)
    }
    #expect(try (sandbox.data / "analysis").filesBelow() == [])
  }

  @Test(arguments: 1...3) func randomKeysAndResizesNeverTrap(seed: Int) async throws {
    let sandbox = try await Sandbox.family()
    try sandbox.film("v.mp4", seconds: 3, "testsrc2=s=64x48")
    let browser = try await KeyScript(sandbox)
    var random = SeededRandom(seed: seed)
    // After a wipe there would be little left to browse.
    let keys = Keymap.standard.bindings.filter { $0.action != .wipe }.flatMap(\.keys)
    var size: Size = Size(width: 80, height: 24)
    var footers: Set<String> = []
    var placed = 0
    for _ in 0..<4000 {
      let position = Position(
        x: .random(in: -1...size.width, using: &random), y: .random(in: -1...size.height, using: &random))
      switch Int.random(in: 0..<20, using: &random) {
      case 0:
        size = Size(width: .random(in: 0...130, using: &random), height: .random(in: 0...45, using: &random))
        try await browser.resize(size.width, size.height)
      case 1, 2:
        let kind =
          [Mouse.Kind.click, .doubleClick, .drag, .wheelUp, .wheelDown].randomElement(using: &random) ?? .click
        try await browser.send(.input(.mouse(Mouse(kind, at: position))))
      case 3:
        try await browser.send(
          [.input(.paste("王\"e\u{301}")), .tick(seconds: 0.7), .libraryChanged][abs(position.x) % 3])
      case 4, 5: try await browser.press(["enter", "esc"][abs(position.x) % 2])
      default: try await browser.send(.input(.key(try #require(keys.randomElement(using: &random)))))
      }
      let frame = browser.state.view()
      #expect(frame.placements.filter { $0.rect.intersection(Rect(size)) != $0.rect } == [])
      placed += frame.placements.count
      footers.insert(String(frame.lines.last?.prefix(24) ?? ""))
    }
    #expect(footers.count > 10 && placed > 1000, "it got around")
  }
}
