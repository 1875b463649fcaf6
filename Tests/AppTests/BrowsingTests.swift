import Basics
import Browser
import Library
import Model
import Platform
import Screen
import Terminal
import TestSupport
import Testing

struct BrowsingTests {
  let sandbox: Sandbox
  let browser: KeyScript

  init() async throws {
    sandbox = try await Sandbox.family()
    browser = try await KeyScript(sandbox)
  }

  @Test func aSelectionOutlastsOneEscTooManyAndACancelledQuestion() async throws {
    try await browser.press("2 space space enter esc esc")
    #expect(browser.screen.contains("2 selected · esc again clears"))
    try await browser.press("right esc c esc")
    #expect(browser.screen.contains("2 selected · 4 of 14"))
    try await browser.press("a d esc")
    #expect(browser.screen.contains("All selected"))
    try await browser.press("esc esc")
    #expect(!browser.screen.contains("selected"))
  }

  @Test func aPathTakesTheSuggestionsPlaceCompletesAndIsRemembered() async throws {
    for name in ["Pictures/For Oma", "Pictures/Fotos", ".private"] { try FileSystem.makeDirectory(sandbox.home / name) }
    try await browser.press("2 c")
    try await browser.type("\(sandbox.home)/P")
    try await browser.press("tab tab tab")
    #expect(browser.screen.contains("into: \(sandbox.home)/Pictures/Fotos/") && browser.screen.contains("For Oma"))
    try await browser.press("tab enter")
    #expect(try (sandbox.home / "Pictures").filesBelow() == [sandbox.home / "Pictures/For Oma/a1.jpg"])
    let later = try await KeyScript(sandbox, bookmark: browser.state.bookmark)
    try await later.press("c")
    #expect(later.screen.contains("into: ~/Pictures/For Oma/\n"))
    try await later.press(atOnce: "~ / p i tab")
    #expect(later.screen.contains("into: ~/Pictures/\n"))
  }

  @Test func aTileShowsThePersonWhoWasSearchedFor() async throws {
    let sandbox = try Sandbox(samples: ["derived/two-people.jpg"])
    let library = try await sandbox.scannedLibrary()
    let people = try await library.allFaces(of: nil).compactMap(\.person)
    var strips: [Bitmap] = []
    for (person, name) in zip(people, ["Left", "Right"]) {
      try await library.correct(.name(person: person, name))
      let browser = try await KeyScript(sandbox)
      try await browser.type("/\(name) ")
      let tile = try #require(browser.state.view().placements.first).picture
      strips.append(try await library.picture(tile, size: PixelSize(width: 10, height: 30)))
    }
    #expect(strips.count == 2 && strips[0] != strips[1])
  }

  @Test func aMergeQuestionShowsBothFaces() async throws {
    let covers = try await browser.library.allPeople().prefix(2).map { PictureSource.face($0.cover) }
    for keys in ["n A enter right n A enter", "esc n B enter left space m"] {
      try await browser.press(keys)
      #expect(browser.screen.contains("y merge") && browser.state.view().placements.suffix(2).map(\.picture) == covers)
    }
    try browser.expectSnapshot("merge")
  }

  @Test func afterAScanPeopleFallIntoOrderOnceTheNameIsTyped() async throws {
    try await browser.press("right n B")
    try await browser.send(.progress(ScanProgress(.reading)))
    var faces = SyntheticFaces(seed: 2)
    try await sandbox.plant((0..<9).map { SyntheticPhoto("new\($0).jpg", [faces.face(of: 1)]) })
    try await browser.library.scan()
    try await browser.send(.libraryChanged)
    try await browser.send(.progress(nil))
    func counts() -> [Substring] { browser.screen.matches(of: /(\d+) photos/).map(\.1) }
    #expect(counts() == ["6", "4", "2", "9"])
    try await browser.press("enter")
    #expect(counts() == ["4", "9", "6", "2"])
    try await browser.press("right")
    #expect(browser.screen.contains("2 of 4 people"), "the cursor stayed on its person")
  }

  @Test func sparseMonthsShareARow() async throws {
    let sparse = try Sandbox()
    try await sparse.plant((0..<9).map { SyntheticPhoto("\($0).jpg", []) }, daysApart: 19)
    await (try sparse.scannedLibrary()).close()
    let photos = try await KeyScript(sparse)
    try await photos.press("2 right down")
    try photos.expectSnapshot("sparse-months")
    #expect(photos.screen.contains(/September 2020.*August 2020/) && photos.screen.contains("6 of 9"))
  }

  @Test func inSymbolsTheCurrentFacesBoxIsACellThick() async throws {
    try await browser.press("enter enter")
    let placement = try #require(browser.state.view().placements.first)
    let encoder = PictureEncoder(Abilities(environment: Environment([:])))
    let size = placement.rect.size
    let picture = try await browser.library.picture(
      placement.picture, size: encoder.pixelSize(for: size), finestLine: encoder.finestLine(for: size))
    let row = picture.pixels.chunks(of: picture.width * 3)[picture.height / 3].chunks(of: 3)
    #expect(row.count { $0 == [255, 214, 64] } >= 2 * (picture.width / size.width))
  }

  @Test(arguments: ["right enter", "/ f i l e : b enter", "/ f i l e : b enter enter"])
  func aSlideshowGoesRoundPausesAndLeavesTheCursorWhereItWas(opening: String) async throws {
    try await browser.press(opening + " P -")
    for _ in 1...10 { try await browser.send(.tick(seconds: 1.6)) }
    #expect(browser.state.isAnimating && browser.screen.contains("Every 3 s · 2 of 4"))
    try await browser.press("space f right")
    #expect(!browser.state.isAnimating && browser.screen.contains("Paused · 3 of 4"))
    try await browser.press("esc")
    #expect(try await browser.library.stems("is:favourite") == "b2" && browser.screen.contains("b3.jpg"))
  }

  @Test(arguments: ["beach", "in:nowhere"]) func noMatchShowsNothingOfAnEarlierPrefix(text: String) async throws {
    try await sandbox.photo("now/beacon.jpg")
    try await browser.press("r /")
    try await browser.type(String(text.dropLast(text == "beach" ? 1 : 4)))
    #expect(browser.state.view().placements.count == 1)
    try await browser.type(String(text.suffix(text == "beach" ? 1 : 4)))
    try await browser.press("enter enter")
    #expect(browser.screen.contains("Nothing matches") && !browser.screen.contains("beacon.jpg"))
    #expect(browser.state.view().placements.isEmpty)
  }

  @Test func theDataScreenListsBackupsAndPositionsAndAWipeSaysWhatBrowsingBringsBack() async throws {
    let sandbox = try await Sandbox.family()
    let browser = try await KeyScript(sandbox)
    try await browser.press("7")
    #expect(browser.screen.contains("Backups") && browser.screen.contains("positions"))
    try await browser.press("w")
    #expect(browser.screen.contains("If you browse your photos again"))
    #expect(try sandbox.likeness("wipe", "--yes").output.contains("If you browse your photos again"))
  }

  @Test func thePicturesAroundADialogOrALongNoticeStay() async throws {
    func pictured() -> Set<Position> {
      let rects = browser.state.view().placements.map(\.rect)
      let cells = (0..<80 * 24).map { (cell: Int) in Position(x: cell % 80, y: cell / 80) }
      return Set(cells.filter { cell in rects.contains { $0.contains(cell) } })
    }
    try await browser.press("2")
    let before = pictured()
    try await browser.press("e")
    let dialog = Rect(x: 6, y: 6, width: 68, height: 10)
    #expect(browser.screen.contains("Export") && pictured() == before.filter { !dialog.contains($0) })
    try await browser.press("esc")
    try await browser.send(.failed(String(repeating: "long ", count: 60)))
    #expect(pictured() == before.filter { $0.y < 19 })
  }
}
