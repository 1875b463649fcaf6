import Basics
import TestSupport
import Testing

struct ArrivalTests {
  static let brought = "From Google Photos: 3 files, with 1 album, 1 favourite, 1 name, 2 dates and 1 discarded."
  static let missed = "Not understood: 1 file has no JSON file and 1 JSON file has no photo."
  let sandbox: Sandbox

  init() async throws {
    sandbox = try Sandbox()
    let folder = "Takeout/Google Photos/Lake"
    try await sandbox.plant(["a", "b", "undated"].map { SyntheticPhoto("\(folder)/\($0).jpg", []) })
    try sandbox.takeout(
      "\(folder)/a.jpg.json", taken: 1_306_929_600, #""favorited": true, "people": [{"name": "Anna"}]"#)
    try sandbox.takeout("\(folder)/b.jpg.json", taken: 1_306_939_600, #""trashed": true"#)
    try sandbox.takeout("\(folder)/gone.jpg.json", taken: 1_306_929_600)
    try (sandbox.photos / "\(folder)/metadata.json").write(#"{"title": "Lake"}"#.utf8)
  }

  @Test func scanSaysOnceWhatCame() throws {
    let output = try sandbox.likeness("scan", sandbox.photos, "--yes").output
    #expect(output.hasPrefix(Self.brought + "\n" + Self.missed))
    #expect(output.contains("1 photo or video is still undated; “likeness find is:undated”"))
    #expect(try !sandbox.likeness("scan").output.contains("Google"))

    try sandbox.takeout("Takeout 2/Google Photos/Lake/undated.jpg.json", taken: 1_306_929_600)
    let json = try sandbox.likeness("scan", "--json").output
    #expect(
      json.contains(#""dates":3,"#) && json.contains(#""from":"takeout","hidden":0"#)
        && json.contains(#""withoutDetails":0"#))
  }

  /// Lightroom writes into a JPEG itself, and into a sidecar only for a RAW file.
  @Test func tagsInsideAFileCountLikeThoseInASidecar() async throws {
    try await sandbox.photo("inside.jpg", "XMP:Rating=4")
    try await sandbox.photo("beside.jpg")
    try sandbox.tag("beside.xmp", ["Rating=2"])
    let output = try sandbox.likeness("scan", sandbox.photos, "--yes").output
    #expect(output.contains("From XMP tags: 2 files, with 2 ratings."))
  }

  @Test func theBrowserSaysItAndLeadsToTheUndated() async throws {
    try await sandbox.scan()
    let browser = try await KeyScript(sandbox)
    try browser.expectSnapshot("arrival")
    try await browser.press("enter")
    #expect(browser.screen.contains("Without a date of its own") && browser.screen.contains("1 of 1"))
    try await browser.press("7")
    #expect(
      browser.screen.contains("From Google Photos: 3 files") && browser.screen.contains("press enter to see them"))
    try await browser.press("enter")
    #expect(browser.screen.contains("undated.jpg"))
  }

  @Test func aFewStarsInXMPInterruptNobody() async throws {
    let sandbox = try Sandbox()
    try await sandbox.photo("a.jpg", "XMP:Rating=4")
    try await sandbox.scan()
    let browser = try await KeyScript(sandbox)
    #expect(!browser.screen.contains("Brought over"))
    try await browser.press("7")
    #expect(browser.screen.contains("From XMP tags: 1 file, with 1 rating."))
  }

  @Test func aKeyForThePageClosesTheReportAndStillActs() async throws {
    try await sandbox.scan()
    let browser = try await KeyScript(sandbox)
    try await browser.press("5")
    #expect(browser.screen.contains("Lake") && !browser.screen.contains("Brought over"))
  }
}
