import Basics
import Browser
import Library
import Model
import Platform
import TestSupport
import Testing

struct NewsTests {
  var faces = SyntheticFaces(seed: 3)
  var diary = Diary()
  let anna: [Float]
  let sandbox: Sandbox

  /// Anna is known from three photos.
  init() async throws {
    anna = faces.direction()
    diary.add("old", from: "2019-07-06", hours: [9, 12, 15], at: nil, faces: [anna])
    sandbox = try Sandbox()
    sandbox.variables[Sandbox.today] = "2026-11-30"
    try await sandbox.plant(diary.photos)
    let library = try await sandbox.scannedLibrary()
    try await library.correct(.name(person: library.personID(in: "old-0.jpg"), "Anna"))
    sandbox.variables[Sandbox.today] = "2026-12-24"
  }

  mutating func addAWeek() async throws {
    diary.add("anna", from: "2026-12-20", hours: [9], at: nil, faces: [faces.near(anna, cosine: 0.95)])
    diary.add("guest", from: "2026-12-21", days: 3, hours: [9], at: nil, faces: [faces.direction()])
    try await sandbox.plant(diary.photos)
  }

  @Test mutating func eachLineOfTheNewsIsOneKeyFromItsList() async throws {
    #expect(try await !KeyScript(sandbox).screen.contains("What is new"))
    try await addAWeek()
    try Program.tool("cp", Checkout.samples / "videos/visit.mp4", sandbox.photos)
    let browser = try await KeyScript(sandbox)
    try browser.expectSnapshot("news")
    for (key, sign) in [
      ("W", "1 of 5"), ("J", "New · person Anna"), ("Q", "New people"), ("C", "Anna"),
      ("V", "with highlights that wait"),
    ] {
      try await browser.press(key)
      #expect(browser.screen.contains(sign) && !browser.screen.contains("What is new"), "\(key): \(browser.screen)")
      try await browser.press("W")
    }
    // Any other key goes to the screen underneath, and the next start has nothing to tell.
    try await browser.press("5")
    #expect(browser.screen.contains("No albums yet"))
    #expect(try await !KeyScript(sandbox).screen.contains("What is new"))
  }

  @Test mutating func theBrowserTellsOfEveryScanSinceItLastDid() async throws {
    try await addAWeek()
    try await sandbox.scan()
    sandbox.variables[Sandbox.today] = "2026-12-31"
    diary.add("late", from: "2026-12-31", hours: [9], at: nil)
    try await sandbox.plant(diary.photos)
    try await sandbox.scan()
    let library = try await sandbox.scannedLibrary()
    #expect(try await library.stems("is:new") == diary.stems("late"))
    #expect(try await library.stems("added:2026-12") == diary.stems("anna", "guest", "late"))
    #expect(try await library.stems("added:..2026-11") == diary.stems("old"))
    #expect(try await library.stems("added:last-week") == diary.stems("anna", "guest"))
    #expect(try await KeyScript(sandbox).screen.contains("5 photos are new"))
  }

  @Test mutating func scanSaysTheSameInWords() async throws {
    try await addAWeek()
    let output = try sandbox.likeness("scan").output
    for words in ["4 photos are new", "They show Anna.", "1 person is new", "1 face was matched"] {
      #expect(output.contains(words), "\(output)")
    }
    #expect(try !sandbox.likeness("scan").output.contains("new"))
  }

  @Test mutating func aFileThatIsMovedTurnedOrRestoredIsNotNew() async throws {
    try await addAWeek()
    let library = try await sandbox.scannedLibrary()
    try FileSystem.move(sandbox.photos / "old-0.jpg", to: sandbox.photos / "old-moved.jpg")
    try sandbox.tag("old-1.jpg", ["Orientation#=6"])
    try FileSystem.move(sandbox.photos / "old-2.jpg", to: sandbox.home / "away.jpg")
    try await library.scan()
    try FileSystem.move(sandbox.home / "away.jpg", to: sandbox.photos / "old-2.jpg")
    try await library.scan()
    #expect(try await library.stems("is:new") == diary.stems("anna", "guest"))
  }

  @Test mutating func whatLikenessPicksIsNeverADiscardAScreenshotOrAHiddenPerson() async throws {
    var day = Diary()
    day.add("ex", from: "2020-12-24", hours: [9, 10], at: Diary.venice, faces: [faces.direction()])
    day.add("Screenshot", from: "2020-12-24", hours: [11], at: Diary.venice, camera: "")
    day.add("bad", from: "2020-12-24", hours: [12], at: Diary.venice)
    day.add("good", from: "2020-12-24", hours: [13], at: Diary.venice)
    day.add("now", from: "2026-12-24", hours: [13], at: nil)
    try await sandbox.plant(day.photos)
    let library = try await sandbox.scannedLibrary()
    let ex = try await library.personID(in: "ex-0.jpg")
    for correction in [.name(person: ex, "Ex"), Correction.setHidden([ex], true)] {
      try await library.correct(correction)
    }
    try sandbox.likeness(
      "rate", 5, sandbox.photos / "ex-0.jpg", sandbox.photos / "Screenshot-2.jpg", sandbox.photos / "bad-3.jpg")
    try sandbox.likeness("discard", sandbox.photos / "bad-3.jpg")
    let good = try await library.find("file:good").map(\.id)
    let news = try await library.read(NewsRequest(since: nil))
    #expect(news.memories == good && news.previews.count == 2 && news.familiar + news.newcomers == [])
    #expect(try await library.read(AreasRequest(area: .world, covered: 0..<1)).map(\.cover) == good)
    try await library.apply(.album(.save(search: "Venice", as: "Lagoon")))
    #expect(try await library.read(AlbumsRequest(withFavourites: false)).map(\.cover) == good)
    let film = try await library.read(ReelRequest(Reel(of: .listing(Listing(matching: library.query("Venice"))))))
    #expect(try film.get().parts.map(\.item?.id) == good)
    #expect(try await library.find("on this day").count == 6)

    // The memory is shown once on its day.
    _ = try await library.takeNews()
    sandbox.variables[Sandbox.today] = "2027-12-24"
    let browser = try await KeyScript(sandbox)
    #expect(browser.screen.contains("On this day: 2 photos from 2026 and 2020"))
    try await browser.press("Y")
    #expect(browser.screen.contains("1 of 2"))
    #expect(try await !KeyScript(sandbox).screen.contains("On this day"))
  }
}
