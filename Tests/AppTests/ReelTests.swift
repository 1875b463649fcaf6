import Basics
import Library
import Model
import Platform
import TestSupport
import Testing

struct ReelTests {
  let sandbox: Sandbox
  let library: PhotoLibrary
  var reel: BytePath { sandbox.home / "reel.mp4" }

  /// Three videos whose names are not in the order of their dates. The grey in the middle gives the year.
  init() async throws {
    sandbox = try Sandbox()
    for (name, year, size) in [("a.mp4", 24, "320:240"), ("b.mp4", 8, "640:360"), ("c.mp4", 16, "320:240")] {
      let grey = String(repeating: String(20 + 4 * year, radix: 16), count: 3)
      let graph =
        "[0]scale=\(size),setsar=1,fps=10[t];[1]scale=110:-2[p];[t][p]overlay=x='100+90*sin((clip(t,2,6)-2)*PI)':y=0,"
        + "drawbox=x=iw/2-12:y=ih/2-12:w=24:h=24:t=fill:c=0x\(grey)"
      let date = "-metadata creation_time=\(2000 + year)-06-01T12:00:00Z"
      try sandbox.film(name, seconds: 12, graph, options: "-c:v libx264 -preset ultrafast -pix_fmt yuv420p \(date)")
    }
    library = try await sandbox.scannedLibrary()
  }

  /// Returns the year of each frame of the reel. Encoding moves a grey a little, so the years are eight apart. A frame
  /// that dissolves has a grey between two years, and counts for the later part, as its time does.
  func years() throws -> [Int] {
    let greys = try reel.frameNumbers()
    let settled = greys.indices.filter { index in greys[index...].prefix(2).allSatisfy { abs($0 - greys[index]) <= 1 } }
    return greys.indices.map { index in (greys[settled.first { $0 >= index } ?? index] + 4) / 8 * 8 }
  }

  func keep(_ span: Range<Double>, of name: String) async throws {
    try await library.correct(.mark(item: library.item(at: sandbox.photos / name), dismiss: nil, keep: span))
  }

  @Test func theLibrarysAndAPersonsAreInDateOrderInTheShapeOfMostOfTheFootage() async throws {
    #expect(try sandbox.likeness("reel", "--length", 6, "-o", reel).output.contains("0:06.0 in 3 parts"))
    #expect(try years().unique == [8, 16, 24])
    #expect(try reel.probe("stream=width,height").first == "320,240")

    let person = try await library.personID(in: "a.mp4")
    #expect(try sandbox.likeness("reel", "--person", person, "-o", reel, "--yes").status == 0)
    #expect(try years().unique == [8, 16, 24])

    try FileSystem.remove(sandbox.photos / "b.mp4")
    #expect(try sandbox.likeness("reel", "-o", reel, "--yes").output.contains("1 video is offline or gone"))
    #expect(try years().unique == [16, 24])
  }

  @Test func whatWasKeptIsTakenWholeAndAlone() async throws {
    #expect(try sandbox.likeness("reel", "--kept", "-o", reel).errors.contains("nothing is kept"))
    try await keep(1..<11, of: "a.mp4")
    try await keep(8..<9.5, of: "c.mp4")
    #expect(try sandbox.likeness("reel", "--kept", "-o", reel).status == 0)
    #expect(try years() == Array(repeating: 16, count: 15) + Array(repeating: 24, count: 100))

    #expect(try sandbox.likeness("reel", "--kept", "--length", 4, "-o", reel, "--yes").status == 0)
    #expect(try years().count { $0 == 16 } == 15, "only the long part is shortened")
    #expect(try reel.probe("stream=duration").hasOnly { abs((Double($0) ?? 0) - 4) < 0.03 })

    let person = try await library.personID(in: "a.mp4")
    #expect(try sandbox.likeness("reel", "--kept", "--person", person, "-o", reel, "--yes").status == 0)
    #expect(try years().count == 115)

    let named = ["a.mp4", "b.mp4", "c.mp4"].map { "\(sandbox.photos / $0)" }
    #expect(try sandbox.start(["reel", "--kept", "--yes", "-o", "\(reel)"] + named).wait().status == 0)
    #expect(try years().unique == [24, 16])
  }

  @Test func oneVideoIsNotBlamedForTheSilenceOfOthers() async throws {
    try await keep(0..<1, of: "a.mp4")
    try await keep(8..<9, of: "a.mp4")
    let fromOne = try sandbox.likeness("reel", "--kept", "-o", reel).output
    #expect(fromOne.hasSuffix("in 2 parts; it is silent, since a.mp4 has no sound\n"))

    try await keep(0..<1, of: "b.mp4")
    let fromTwo = try sandbox.likeness("reel", "--kept", "-o", reel, "--yes").output
    #expect(fromTwo.hasSuffix("since b.mp4 has no sound, and 1 other video gives none either\n"))
  }

  @Test func theBrowserTakesASelectionInDateOrder() async throws {
    for name in ["a.mp4", "b.mp4", "c.mp4"] { try await keep(0..<1, of: name) }
    let browser = try await KeyScript(sandbox)
    try await browser.press("3 space G space E tab")
    #expect(browser.screen.contains("● what I kept") && browser.screen.contains("0:02 in 2 parts"))
    try await browser.press("e ctrl-u")
    try await browser.type("\(reel)")
    try await browser.press("enter")
    #expect(try years().unique == [8, 24])
  }
}
