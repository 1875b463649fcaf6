import Basics
import Foundation
import Library
import Platform
import TestSupport
import Testing

struct HighlightsJSON: Decodable {
  struct Level: Decodable { let start, end, level: Double }
  struct Highlight: Decodable {
    let start, end, score: Double
    let reasons: [String]
  }
  let duration, keyFrame: Double
  let levels: [Level]
  let highlights: [Highlight]
}

struct VideoCommandTests {
  @Test func highlightsOfAVideoOutsideTheLibrary() throws {
    let sandbox = try Sandbox(samples: ["videos/visit.mp4"])
    let result: HighlightsJSON = try sandbox.likeness("highlights", sandbox.photos / "visit.mp4", "--json").json()
    #expect(
      result.levels.count == 48 && result.highlights.count == 2
        && result.highlights[0].score >= result.highlights[1].score)
    #expect(
      try sandbox.likeness("highlights", sandbox.photos / "visit.mp4").output.contains(/▁.*▇[\s\S]*RANK[\s\S]*loud/))
    #expect(!FileSystem.exists(sandbox.data))
  }

  @Test func aClipHoldsItsFramesAndNoOthersWithSoundInSync() throws {
    let sandbox = try Sandbox()
    let beep = "aevalsrc='gte(t,8)*sin(t*4000)':s=44100"
    let source = try sandbox.film(
      "long.mp4", seconds: 12, Sandbox.counter() + ";" + beep,
      options: "-c:v libx264 -g 250 -sc_threshold 0 -pix_fmt yuv420p")
    let clip = sandbox.home / "clip.mp4"
    _ = try sandbox.likeness("clip", source, "--from", 7, "--to", "0:09", "-o", clip, "--json").json(as: DoneJSON.self)
    #expect(try clip.frameNumbers() == (175..<225).map { $0 % 50 })
    #expect(try clip.probe("stream=codec_name,duration") == ["h264,2.000000", "aac,2.000000"])
    let sound = try Program.tool("ffmpeg -v error -i", clip, "-ac 1 -ar 8000 -f u8 -").bytes
    #expect(abs((sound.firstIndex { abs(Int($0) - 128) > 30 } ?? 0) - 8000) < 40)

    let before = try clip.contents()
    #expect(try sandbox.likeness("clip", source, "--from", 0, "--to", 1, "-o", clip).status == 1)
    #expect(
      try sandbox.likeness("clip", source, "--from", 50, "--to", 51, "-o", clip, "--yes").errors.contains(
        "ends at 12 s"))
    #expect(
      try sandbox.likeness("clip", source, "--from", 0, "--to", 1, "-o", source, "--yes").errors.contains(
        "never overwritten"))
    #expect(try clip.contents() == before && sandbox.home.filesBelow() == [clip, source])
    #expect(try sandbox.likeness("clip", source, "--from", 11, "--to", 99, "-o", clip, "--yes").status == 0)
    #expect(try clip.frameNumbers() == (275..<300).map { $0 % 50 })
  }

  @Test func aReelJoinsVideosOfDifferentSizesAndRates() throws {
    let sandbox = try Sandbox(samples: ["videos/visit.mp4", "portraits/obama-office.jpg"])
    let graph = "[0]scale=200:300,fps=12[t];[1]scale=90:-2[p];[t][p]overlay=x='60+60*sin(t*5)':enable='between(t,2,7)'"
    let tall = try sandbox.film("tall.mkv", seconds: 9, graph)
    let visit = sandbox.photos / "visit.mp4"
    let reel = sandbox.home / "reel.mp4"
    #expect(try sandbox.likeness("reel", visit, tall, "--length", 8, "-o", reel).output.contains("in 2 parts"))
    #expect(try reel.probe("stream=duration").hasOnly { abs((Double($0) ?? 0) - 8) < 0.03 })

    #expect(try sandbox.likeness("scan", sandbox.photos, "--yes", "--json").json(as: ScanJSON.self).videos == 2)
    let faces: [FaceJSON] = try sandbox.likeness("faces", "--json").json()
    let stay = try #require(faces.first { $0.path == "\(visit)" })
    #expect(stay.person == faces[0].person && (6...11).contains(stay.time.value ?? 0))
    #expect(try sandbox.likeness("reel", visit, tall, "--person", stay.person, "-o", reel, "--yes").status == 0)
    #expect(try reel.probe("format=duration").hasOnly { (4...5.6).contains(Double($0) ?? 0) })
    #expect(try sandbox.likeness("scan", "--json").json(as: ScanJSON.self).analyzed == 0)
  }

  @Test func theScrubberInTmux() async throws {
    let sandbox = try Sandbox(samples: ["videos/visit.mp4"])
    try (sandbox.home / "bin/mpv").write("#!/bin/sh\necho \"$@\" >~/played\n".utf8)
    try FileSystem.setPermissions(sandbox.home / "bin/mpv", to: 0o755)
    let tmux = try Tmux(sandbox)
    try tmux.startBrowser("photos --yes", environment: "PATH=~/bin:$PATH")
    try await tmux.see("groups are guesses")
    try tmux.press("3")
    try await tmux.see("2 highlights")
    try tmux.press("Enter", "S-Right", "Right", ".", ".", ".")
    try await tmux.see("0:11.1 / 0:24.0")
    try tmux.press("O")
    try await eventually("the player") {
      (try? (sandbox.home / "played").contents().starts(with: "--start=11.1".utf8)) == true
    }
    try tmux.press("]")
    try await tmux.see("Highlight 2 of 2")
    try tmux.press("e", "C-u", "c", "Enter")
    try await tmux.see("Wrote ")
    #expect(try (sandbox.home / "c").probe("stream=codec_name") == ["h264", "aac"])
    try tmux.press("x")
    try await tmux.see("1 highlight")
    try tmux.press("G", "Left", "Space")
    try await tmux.see("▶")
    try await tmux.seeNo("▶")
    try await tmux.see("0:23.9 / 0:24.0")
    try tmux.type("\u{1B}[<0;18;26M")
    try await tmux.see("0:00.1 / 0:24.0")

    // The dismissal is the user's, and outlives a wipe.
    try sandbox.likeness("wipe", "--yes")
    #expect(
      try sandbox.likeness("highlights", sandbox.photos / "visit.mp4", "--json").json(as: HighlightsJSON.self)
        .highlights.count == 1)
  }

  @Test(arguments: snapshotSizes) func markingAndTrimming(width: Int, height: Int) async throws {
    let sandbox = try Sandbox(samples: ["videos/visit.mp4"])
    _ = try await sandbox.scannedLibrary()
    let browser = try await KeyScript(sandbox, width: width, height: height)
    try await browser.press("3")
    try browser.expectSnapshot("videos")
    try await browser.press(
      "enter right v right right o shift-right shift-left shift-right shift-left right right right right right o shift-left ] v"
    )
    let spans = try await browser.library.read(VideoRequest(item: browser.library.find("")[0].id)).highlights.filter(
      \.isKept
    ).map(\.span)
    #expect(spans.count == 2 && spans.contains { $0.upperBound == 8 } && spans.contains(1..<3))
    try await browser.press("g ] ]")
    try browser.expectSnapshot("scrubber")
  }

  @Test func anExportWithoutSoundSaysWhy() throws {
    let sandbox = try Sandbox()
    let spatial = try sandbox.filmWithSpatialAudio("iphone.mov", besideAAC: false)
    let mute = try sandbox.film("mute.mp4", seconds: 1, Sandbox.table)
    let both = try sandbox.filmWithSpatialAudio("both.mov", besideAAC: true)
    func report(_ path: BytePath) throws -> String {
      try sandbox.likeness("clip", path, "--from", 0, "--to", 1, "--yes", "-o", sandbox.home / "clip.mp4").output
    }
    // Later releases of FFmpeg have a name for it.
    #expect(
      try report(spatial).contains(/silent, since iphone.mov has sound that FFmpeg cannot decode \((apple_)?apac\)\n/))
    #expect(try report(mute).hasSuffix("it is silent, since mute.mp4 has no sound\n"))
    #expect(try report(both).hasSuffix("clip.mp4: 0:01.0\n"))
  }
}
