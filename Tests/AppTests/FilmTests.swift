import Basics
import Browser
import Library
import Media
import Model
import Platform
import TestSupport
import Testing

/// Films of photos and videos together.
struct FilmTests {
  let sandbox: Sandbox
  let library: PhotoLibrary
  var film: BytePath { sandbox.home / "film.mp4" }

  /// Six photos on three days, a smaller copy of the first, and a video on the second day.
  init() async throws {
    sandbox = try Sandbox()
    for index in 1...6 {
      let picture =
        "-f lavfi -i nullsrc=s=12x9,geq=random(\(index % 3))*255:128:128,noise=alls=99:all_seed=\(index),scale=640:480 -frames:v 1"
      try MadeFiles.ffmpeg(picture, to: sandbox.photos / "p\(index).jpg")
      try MadeFiles.exiftool(
        ["-DateTimeOriginal=2021:06:0\((index + 1) / 2) 1\(index):00:00"], on: sandbox.photos / "p\(index).jpg")
    }
    try Program.tool("ffmpeg -v error -i", sandbox.photos / "p1.jpg", "-vf scale=400:300", sandbox.photos / "copy.jpg")
    let thing = "color=white:s=30x30:r=10[e];[t][e]overlay=x='40+120*(t-4)':y=20:enable='between(t,4,6)'"
    let options = "-c:v libx264 -preset ultrafast -pix_fmt yuv420p -metadata creation_time=2021-06-02T20:00:00Z"
    try sandbox.film("v.mp4", seconds: 12, "[0]scale=320:240,setsar=1,fps=10[t];" + thing, options: options)
    library = try await sandbox.scannedLibrary()
  }

  func pick(_ pick: Pick, _ name: String) async throws {
    try await library.correct(.pick(.files([sandbox.photos / name]), .toggle(pick)))
  }

  func names(in reel: Reel) async throws -> [String] {
    try await library.read(ReelRequest(reel)).get().parts.map(\.path.name.withoutExtension.description)
  }

  /// Returns the film that the browser would save. Its target lies outside the sandbox, so nothing is written.
  func saved(in browser: KeyScript) async throws -> (names: [String], film: Film) {
    try await browser.press("e ctrl-u / x enter")
    guard case .export(let export) = browser.withheld.last, case .film(let film) = export.content,
      case .arranged(let parts) = film.parts
    else { throw Problem("no film was saved") }
    return (parts.map(\.path.name.withoutExtension.description), film)
  }

  @Test func aFilmIsInOrderOfTimeWithoutDiscardsAndWithOneOfEachStack() async throws {
    try await pick(.discarded, "p5.jpg")
    #expect(try await names(in: Reel(of: .listing(Listing()))) == ["p1", "p2", "p3", "p4", "v", "p6"])
    let selection = ["copy.jpg", "p6.jpg", "p5.jpg", "p1.jpg"].map { sandbox.photos / $0 }
    #expect(try await names(in: Reel(of: .selection(selection))) == ["p1", "p6"])
    #expect(try await names(in: Reel(of: .listing(Listing(matching: .pick(.discarded))))) == ["p5"])
  }

  @Test func theCommandMakesAFilmOfASearchWithATitleAndMusic() async throws {
    let music = sandbox.home / "song.mp3"
    try MadeFiles.ffmpeg("-f lavfi -i sine=440:d=2", to: music)
    try FileSystem.remove(sandbox.photos / "p4.jpg")
    let result = try sandbox.likeness(
      "reel", "--of", "2021-06-02", "--title", "Zoë's 5th: 100%", "--music", music, "-o", film)
    #expect(
      result.output.contains(/0:\d\d.\d in 2 parts; 1 photo is offline or gone, and left out/), "\(result.errors)")
    #expect(try film.probe("stream=width,height").first == "1440,1080")
    #expect(try film.samples().dropFirst(48000).prefix(48000).decibels > -30)

    for (words, message) in [
      (["--of", "1999"], "no photos and no highlights"), (["--of", "not tag:nothing"], "matches nothing"),
      (["--of", "2021", "--music", "\(sandbox.photos / "p2.jpg")"], "p2.jpg: it is not music"),
      (["--of", "2021", "--title", String(repeating: "x", count: 121)], "at most 120"),
      (["--of", "2021", "v.mp4"], "only one of"),
    ] {
      let errors = try sandbox.start(["reel", "-o", "\(sandbox.home / "none.mp4")"] + words).wait().errors
      #expect(errors.contains(message), "\(errors)")
    }
    #expect(!FileSystem.exists(sandbox.home / "none.mp4"))
  }

  @Test func thePartsCanBeDroppedSwappedReorderedAndRestored() async throws {
    let browser = try await KeyScript(sandbox)
    try await browser.press("2 E")
    #expect(try await saved(in: browser).names == ["p1", "p2", "p3", "p4", "v", "p5", "p6"])
    try await browser.press("x . .")
    #expect(try await saved(in: browser).names == ["p3", "p4", "p2", "v", "p5", "p6"])
    try await browser.press("M")
    #expect(try await saved(in: browser).names == ["p3", "p4", "p1", "v", "p5", "p6"])
    try await browser.press("u u u u ctrl-r")
    #expect(try await saved(in: browser).names == ["p2", "p3", "p4", "v", "p5", "p6"])
    try await browser.press("esc")
    #expect(browser.screen.contains("again leaves"))
    try await browser.press("-")
    #expect(browser.screen.contains("0:15 in "))
  }

  @Test func whatWasKeptIsAChoiceOnTheScreen() async throws {
    let browser = try await KeyScript(sandbox)
    try await browser.press("2 E tab")
    #expect(browser.screen.contains("Nothing here is kept"))
    try await pick(.favourite, "p6.jpg")
    try await library.correct(.mark(item: library.item(at: sandbox.photos / "v.mp4"), dismiss: nil, keep: 9..<11))
    await browser.noticeStores()
    try await browser.press("tab tab")
    #expect(try await saved(in: browser).names == ["v", "p6"])
  }

  @Test func thePartsPlayOneAfterAnotherWithTheirSound() async throws {
    let browser = try await KeyScript(sandbox)
    try await browser.press("2 E right right right space")
    try await browser.send(.tick(seconds: 3.1))
    #expect(browser.screen.contains("5 of 7 · v.mp4"))
    guard case .sound(.play(let path, let span, _, _)) = browser.withheld.last else {
      throw Problem("nothing is heard")
    }
    #expect(path.name == BytePath("v.mp4") && span.contains(5) && span.length < 10)
    try await browser.press("esc enter")
    try await browser.send(.tick(seconds: 12))
    #expect(!browser.state.isAnimating && browser.screen.contains("5 of 7"))
  }

  @Test(arguments: snapshotSizes) func aTitleAndMusicAreChosenOnTheScreen(width: Int, height: Int) async throws {
    try MadeFiles.ffmpeg("-f lavfi -i sine=440:d=2", to: sandbox.home / "song.mp3")
    let browser = try await KeyScript(sandbox, width: width, height: height)
    try await browser.press("2 E N n o enter")
    #expect(browser.screen.contains("add music") && browser.screen.contains("No such file"))
    try await browser.press("N s tab enter n")
    try await browser.type("Zoë 🎂 is five")
    try await browser.press("enter")
    try browser.expectSnapshot("film")
    let film = try await saved(in: browser).film
    #expect(film.title == "Zoë is five" && film.music == sandbox.home / "song.mp3")
  }
}

struct GrowingUpFilmTests {
  let sandbox: Sandbox
  let library: PhotoLibrary

  /// One portrait: as it is, small and tilted, and mirrored. The last year's photo is discarded.
  init() async throws {
    sandbox = try Sandbox()
    let changes = [
      2010: "null", 2011: "scale=iw*0.7:-2,pad=900:900:60:300:gray,rotate=0.25", 2012: "hflip,pad=iw+300:ih:300:0",
      2013: "hue=s=0",
    ]
    for (year, filter) in changes {
      let path = sandbox.photos / "\(year).jpg"
      try MadeFiles.ffmpeg("-i", Checkout.samples / "portraits/hopper.jpg", "-q:v 2 -vf", filter, to: path)
      try MadeFiles.exiftool(["-DateTimeOriginal=\(year):06:01 12:00:00"], on: path)
    }
    library = try await sandbox.scannedLibrary()
    try await library.correct(.name(person: library.personID(in: "2010.jpg"), "Grace"))
    try await library.correct(.pick(.files([sandbox.photos / "2013.jpg"]), .toggle(.discarded)))
  }

  @Test func theFaceStaysInPlaceThroughTheYears() throws {
    let film = sandbox.home / "grace.mp4"
    #expect(try sandbox.likeness("reel", "--growing-up", "Grace", "-o", film).output.contains("0:04.5 in 3 parts\n"))
    let faces = try [1.0, 2.5, 4].map { time in
      let frame = try FrameSeeker(path: film, threads: 1).frame(at: time, cancellation: Cancellation()).bitmap(
        longSide: 1080)
      return frame.resampled(Box(x: 0.3, y: 0.3, width: 0.4, height: 0.4), to: PixelSize(side: 100))
    }
    let differences = [faces[1], Orientation.mirrored.apply(to: faces[2])].map { $0.difference(from: faces[0]) }
    #expect(differences.hasOnly { $0 < 12 }, "\(differences)")
  }

  @Test func theYearsGoIntoAFilmAnAlbumOrAFolder() async throws {
    let browser = try await KeyScript(sandbox)
    try await browser.press("enter z E")
    #expect(browser.screen.contains("Growing up") && browser.screen.contains("in 3 parts"))
    try await browser.press("esc B Y enter e")
    try await browser.type("\(sandbox.home / "years")")
    try await browser.press("enter")
    let expected = ["2010.jpg", "2011.jpg", "2012.jpg"]
    #expect(try await library.find("album:Y").map(\.path.name.description) == expected)
    #expect(try (sandbox.home / "years").filesBelow().map(\.name.description) == expected)
  }
}
