import Basics
import Browser
import Library
import Media
import Model
import Platform
import TestSupport
import Testing

/// Going through several videos in the scrubber.
struct ScrubberTests {
  let sandbox: Sandbox
  let browser: KeyScript

  /// In “june” and “may” something moves around the fifth second and the sixteenth. Nothing happens in “quiet”, which
  /// lies between them in the list.
  init() async throws {
    sandbox = try Sandbox(samples: ["things/coffee.jpg"])
    for (name, day, y) in [("june", "06-01", 20), ("quiet", "05-20", -100), ("may", "05-01", 150)] {
      let thing =
        "color=white:s=30x30:r=10[e];[t][e]overlay=x='40+120*mod(t-4,11)':y=\(y):enable='between(mod(t,11),4,6)'"
      let options = "-c:v libx264 -preset ultrafast -pix_fmt yuv420p -metadata creation_time=2021-\(day)T12:00:00Z"
      try sandbox.film("\(name).mp4", seconds: 24, "[0]scale=320:240,setsar=1,fps=10[t];" + thing, options: options)
    }
    try await sandbox.scan()
    browser = try await KeyScript(sandbox)
    try await browser.press("3")
  }

  func highlights(of name: String) async throws -> [Highlight] {
    let item = try await browser.library.item(at: sandbox.photos / "\(name).mp4")
    return try await browser.library.read(VideoRequest(item: item)).highlights.sorted(on: \.span.lowerBound)
  }

  @Test(arguments: [false, true]) func oneKeyDecidesAndGoesOnThroughAllVideos(isQuick: Bool) async throws {
    try await browser.press("enter ]")
    if isQuick { try await browser.press(atOnce: "f x x f") } else { try await browser.press("f x x f") }
    #expect(try await highlights(of: "june").map { $0.isKept && $0.span.contains(5) } == [true])
    #expect(try await highlights(of: "may").map { $0.isKept && $0.span.contains(16) } == [true])
    #expect(browser.screen.contains("may.mp4"))
    try await browser.press("esc")
    #expect(browser.screen.contains("3 of 3") && browser.screen.contains("★ 1 kept · ✓ done"))
  }

  @Test func playingTheHighlightsGoesOnInTheNextVideo() async throws {
    try await browser.press("enter p")
    for _ in 0..<2 { try await browser.send(.tick(seconds: 12)) }
    #expect(!browser.state.isAnimating)
    try await browser.press("f")
    #expect(try await highlights(of: "june").map(\.isKept) == [false, true], "the one that was just seen is kept")
    #expect(browser.screen.contains("may.mp4") && browser.screen.contains("▶▶ 0:03"))
  }

  @Test func theKeysForHighlightsAndVideosCrossBetweenVideos() async throws {
    try await browser.press("enter ] ] ]")
    #expect(browser.screen.contains("may.mp4") && browser.screen.contains("Highlight 1 of 2"))
    try await browser.press("[")
    #expect(browser.screen.contains("june.mp4") && browser.screen.contains("Highlight 2 of 2"))
    try await browser.press("}")
    #expect(browser.screen.contains("quiet.mp4"))
    try await browser.press("{ {")
    #expect(browser.screen.contains("No more videos that way"))
  }

  @Test func videosShowsHowFarEachWasGoneThroughAndASearchStaysThere() async throws {
    try await browser.resize(140, 42)
    try await browser.press("enter ] f esc")
    for text in ["2021-06-01 june.mp4", "★ 1 kept · 1 to go", "no highlights", "2 highlights"] {
      #expect(browser.screen.contains(text), "\(text)")
    }
    try await browser.press("/")
    try await browser.type("june or coffee")
    try await browser.press("enter")
    #expect(browser.screen.contains("1 of 1 for") && browser.screen.contains("1 to go"))
  }

  @Test func aHighlightGrowsAtBothEnds() async throws {
    let found = try await highlights(of: "june")[0].span
    let end = found.upperBound.rounded(.down) + 3
    try await browser.press("enter " + Array(repeating: "right", count: Int(end)).joined(separator: " ") + " o")
    #expect(try await highlights(of: "june")[0].span == found.lowerBound..<end)
    try await browser.press("g right v v")
    #expect(try await highlights(of: "june").map(\.span).first == 1..<end)
    #expect(try await highlights(of: "june").map(\.isKept) == [true, false])
  }

  @Test func theTimelineZoomsAroundThePlayheadAndFollowsIt() async throws {
    func ruler() -> [Substring] { browser.screen.matches(of: /┬(\d:\d\d)/).map(\.1) }
    try await browser.press("enter")
    #expect(ruler() == ["0:05", "0:10", "0:15", "0:20"])
    try await browser.press("shift-right z z")
    #expect(ruler() == ["0:07", "0:08", "0:09", "0:11", "0:12"])
    try await browser.press("shift-right")
    #expect(ruler().first == "0:17")
    try await browser.press("Z Z")
    #expect(!browser.screen.contains("in view"))
  }

  @Test func aStillIsTheFrameWithItsDate() async throws {
    let still = sandbox.home / "still.jpg"
    try await browser.press("enter right right right right right c ctrl-u")
    try await browser.type("\(still)")
    try await browser.press("enter")
    let picture = try Photo.decode(still, longSide: 320, cancellation: Cancellation())
    #expect(picture.size == PixelSize(width: 320, height: 240))
    #expect(picture.resampled(Box(x: 0.51, y: 0.1, width: 0.07, height: 0.09), to: PixelSize(side: 1)).meanValue > 240)
    #expect(try Program.tool("exiftool -s3 -DateTimeOriginal", still).output == "2021:06:01 12:00:05\n")

    let video = sandbox.photos / "june.mp4"
    #expect(try sandbox.likeness("still", video, "--at", "0:07", "-o", still, "--yes").status == 0)
    #expect(
      try sandbox.likeness("still", video, "--at", 99, "-o", still, "--yes").errors.contains(
        "june.mp4: it ends at 0:24"))
    #expect(try sandbox.likeness("still", video, "--at", 1, "-o", sandbox.home / "a.PNG").errors.contains("is a JPEG"))
    let photo = try #require(sandbox.photos.filesBelow().first { $0.fileExtension == "jpg" })
    let before = try photo.contents()
    #expect(try sandbox.likeness("still", video, "--at", 1, "-o", photo, "--yes").status == 1)
    #expect(try photo.contents() == before)
  }
}
