import Basics
import Library
import Model
import Platform
import TestSupport
import Testing

struct DateCorrectionTests {
  let sandbox: Sandbox

  init() async throws {
    sandbox = try Sandbox()
    try await sandbox.photo("a.jpg", "DateTimeOriginal=2016:01:31 23:30:00")
    try await sandbox.photo("b.jpg", "XMP-photoshop:DateCreated=1948")
    await (try sandbox.scannedLibrary()).close()
  }

  func dates() async throws -> [String] { try await sandbox.library().datesByName().sorted(on: \.key).map(\.value) }

  @Test func aShiftKeepsThePrecisionAndCanBeUndone() async throws {
    let files = [sandbox.photos / "a.jpg", sandbox.photos / "b.jpg"]
    let before = try files.map { try $0.contents() }
    #expect(try sandbox.likeness("date", files[0], files[1], "--shift=+1y1mo").output.contains("dates of 2 files"))
    #expect(try await dates() == ["2017-02-28 23:30 user", "1949 user"])
    try sandbox.likeness("date", files[0], files[1], "--shift", "-45m")
    #expect(try await dates() == ["2017-02-28 22:45 user", "1949 user"])
    for _ in 1...2 { try sandbox.likeness("undo") }
    #expect(try await dates() == ["2016-01-31 23:30 exif", "1948 xmp"])
    try sandbox.likeness("redo")
    try sandbox.likeness("date", files[1], "--set", "none")
    #expect(try await dates() == ["2017-02-28 23:30 user", "1948 xmp"])
    #expect(try sandbox.photos.filesBelow().map { try $0.contents() } == before)
  }

  @Test func aDateOutlivesAWipeAMoveAndAnExport() async throws {
    try sandbox.likeness("date", sandbox.photos / "a.jpg", "--set", "1987-06")
    try sandbox.likeness("wipe", "--yes")
    try FileSystem.move(sandbox.photos / "a.jpg", to: sandbox.photos / "a2.jpg")
    try sandbox.likeness("scan", "--yes")
    #expect(try await dates() == ["1987-06 user", "1948 xmp"])
    try sandbox.likeness("names", "export", sandbox.home / "names.json")
    try sandbox.likeness("date", sandbox.photos / "a2.jpg", "--set", "none")
    try sandbox.likeness("names", "import", sandbox.home / "names.json")
    #expect(try await dates() == ["1987-06 user", "1948 xmp"])
  }

  @Test func aMistakeChangesNothing() async throws {
    let photo = sandbox.photos / "a.jpg"
    for words in [[], ["--set", "soon"], ["--shift", "5"], ["--set", "2015", "--shift", "1h"]] {
      #expect(try sandbox.start(["date", "\(photo)"] + words).wait().status == 2, "\(words)")
    }
    #expect(try sandbox.likeness("date", photo, sandbox.photos / "c.jpg", "--set", "2015").errors.contains("c.jpg"))
    #expect(try sandbox.likeness("date", photo, sandbox.photos / "b.jpg", "--shift=-150y").errors.contains("b.jpg"))
    #expect(try await dates() == ["2016-01-31 23:30 exif", "1948 xmp"])
  }

  @Test func aShiftGivesNoTimeToANameThatHasNone() async throws {
    let photo = try await sandbox.photo("c-20190621-WA0002.jpg")
    try sandbox.likeness("scan")
    try sandbox.likeness("date", photo, "--shift=-1d6h")
    #expect(try await dates().last == "2019-06-20 user")
  }

  @Test func twoCopiesWithTwoDatesAreNotShiftedTogether() async throws {
    try (sandbox.photos / "c.jpg").write((sandbox.photos / "a.jpg").contents())
    try sandbox.tag("c.xmp", ["DateTimeOriginal=1987:06:05 10:00:00"])
    try sandbox.likeness("scan")
    let errors = try sandbox.likeness("date", sandbox.photos / "a.jpg", sandbox.photos / "c.jpg", "--shift=+1h").errors
    #expect(errors.contains("a.jpg and ") && errors.contains("c.jpg are one picture"))
    #expect(try await dates() == ["2016-01-31 23:30 exif", "1948 xmp", "1987-06-05 10:00 sidecar"])
  }

  @Test func aRawFileStandsForItsPhoto() async throws {
    try (sandbox.photos / "a.dng").write(Bitmap(width: 64, height: 64).dng())
    try sandbox.tag("a.dng", ["DateTimeOriginal=2016:01:31 23:30:00"])
    try sandbox.likeness("scan")
    try sandbox.likeness("date", sandbox.photos / "a.dng", sandbox.photos / "a.jpg", "--shift=+1h")
    #expect(try await dates() == ["2016-02-01 00:30 user", "1948 xmp"])
  }

  @Test func inTheBrowser() async throws {
    let browser = try await KeyScript(sandbox)
    try await browser.press("2 a d")
    #expect(browser.screen.contains("Date of 2 files:"))
    try await browser.type("+1x")
    try await browser.press("enter")
    #expect(browser.screen.contains("is not a shift"))
    try await browser.press("backspace y enter")
    #expect(browser.screen.contains("January 2017"))
    try await browser.press("enter d 1 9 9 9 enter")
    #expect(try await dates() == ["1999 user", "1949 user"])
  }
}
